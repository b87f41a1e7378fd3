"""The pure engine: a ruleset and events in, rulings out. It has no clock, thread or file.

Start at `round.Round`. It passes each event to `dispatch`, which first rules on the deadlines
that have passed and then calls `plays`, `draws` or `sounds`. All of them change one `State`.

A rule that asks for a phrase, knock or slap opens a *duty* with a time window. What is heard in
the window is *spent* on it, so that one word never meets two duties. A duty that is still open
when its window closes is a penalty, and words that no duty spent are checked against the bans.
"""
