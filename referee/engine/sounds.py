"""What words, knocks and slaps do at once: meet duties, call suits, pass, catch and pause."""

from dataclasses import replace

from referee.domain.events import NOBODY
from referee.domain.rulings import Paused, Resumed
from referee.domain.words import Words, to_words
from referee.engine import accusations, bans, choices, consequences, turns
from referee.engine.duties import KNOCK, SUIT_FORMS, Duty, Status, Utterance, pay_duties
from referee.engine.state import ForcedDraw, State
from referee.rules.ruleset import ActiveClause
from referee.rules.spoken_calls import SpokenCall, call_finder

MOST_WORDS = 200  # of one utterance
CALL_AFTER_A_FOUL = 0.3  # the probability of a call from which words then break no ban


def hear_sound(state: State, player: str, sound: str) -> None:
    utterance = _note(state, player, (sound,))
    utterance.judged = True
    settle(state)
    if state.started:
        _race_or_catch(state, utterance)
        _stray_sound(state, utterance)


def hear_speech(state: State, player: str, text: str) -> None:
    """The words of a call do nothing of what they name."""
    utterance = _note(state, player, to_words(text)[:MOST_WORDS])
    words = utterance.words
    finder = call_finder(state.ruleset, state.setup.players)
    if call := finder.find(words):
        _hear_a_call(state, utterance, text, call)
    else:
        settle(state)
        utterance.is_about_a_foul = (
            _another_has_erred(state, player) and finder.probability(words) >= CALL_AFTER_A_FOUL
        )
    if not state.started:
        return
    _race_or_catch(state, utterance)
    _pass_if_said(state, utterance)
    _pause_or_resume(state, utterance, words[call.stop :] if call else ())
    bans.judge(state, utterance, at_once=True)


def _hear_a_call(state: State, utterance: Utterance, text: str, call: SpokenCall) -> None:
    """A known speaker may still use its words for a phrase or a suit of their own."""
    player, words = utterance.player, utterance.spend(range(call.start, len(utterance.words)))
    own = None
    if player != NOBODY and not call.blames_another_for_a_phrase:
        own = _note(state, player, words)
        own.judged = True
    settle(state)
    if own and None in own.unspent[call.opening.start - call.start :]:
        state.calls.append((state.time.now, player))  # "wrong card, thank you" was their thanks
    else:
        accusations.hear(state, player, text, call)


def _another_has_erred(state: State, speaker: str) -> bool:
    """With the latest card, or in what it asked of them."""
    unmet = (Status.OPEN, Status.MISSED)
    culprits = {d.player for d in state.duties if d.status in unmet and d.set_at >= state.moved_at}
    if state.refused:
        culprits.add(state.refused.player)
    return bool(culprits - {speaker})


def _note(state: State, player: str, words: Words) -> Utterance:
    time = state.time
    utterance = Utterance(
        player, words, time.now, time.playing, time.sequence(), state.situation(player)
    )
    utterance.judged = not state.started
    state.heard.append(utterance)
    return utterance


def settle(state: State) -> None:
    """Spends the words heard so far on open duties, suit calls and offers."""
    met = list(pay_duties(state.duties, state.heard))
    for duty in met:
        if duty.forms == SUIT_FORMS and state.suit_call and state.suit_call.player == duty.player:
            _call_suit(state, duty.phrase[0])
        if duty.clause.depends_on_count:
            state.hands[duty.player].doubtful = False
        if duty.options:
            choices.heard(state, duty)
        elif not duty.any_words:
            state.doubted -= duty.clause.reads  # the player remembers what the engine does
    for utterance in state.heard:
        if _may_call_suit(state, utterance) and (suit := utterance.take(SUIT_FORMS)):
            _call_suit(state, suit[0])
        for offer in list(state.offers):
            is_eligible = utterance.may_be_from(offer.player) and utterance.at >= offer.opens
            if is_eligible and utterance.take(offer.forms):
                state.offers.remove(offer)
                state.forced = ForcedDraw(offer.cards)
    for duty in met:
        _fire_duty_met(state, duty)


def _may_call_suit(state: State, utterance: Utterance) -> bool:
    if not (call := state.suit_call):
        return False
    in_window = call.opens <= utterance.at and utterance.playing_time <= call.closes
    if in_window and utterance.may_be_from(call.player):
        return True
    open_to_anyone = call.anyone_from is not None and utterance.at >= call.anyone_from
    return open_to_anyone and utterance.sequence > call.sequence


def _call_suit(state: State, suit: str) -> None:
    state.in_force, state.suit_call = replace(state.in_force, suit=suit), None


def _fire_duty_met(state: State, duty: Duty) -> None:
    if not state.ruleset.on("duty-met"):
        return
    of_the_same_play = [
        other
        for other in state.duties
        if other is not duty and other.spoken and other.penalty is None
        if (other.player, other.set_at) == (duty.player, duty.set_at)
    ]
    situation = state.situation(
        duty.player,
        rule=duty.clause.rule,
        group=duty.clause.group,
        phrase=duty.phrase,
        early=any(_was_met_before(duty, other) for other in of_the_same_play),
    )
    consequences.fire(state, "duty-met", situation)


def _was_met_before(duty: Duty, other: Duty) -> bool:
    if other.status is Status.MET:
        return duty.met_by < other.met_by
    return other.status is not Status.LAPSED


def _race_or_catch(state: State, utterance: Utterance) -> None:
    """Another player ends a duty's window by saying its phrase, or its catch words, first."""
    for duty in state.open_duties():
        if utterance.may_be_from(duty.player):
            continue
        if duty.clause.does.race and utterance.take(duty.forms):
            consequences.miss(state, duty)
        elif utterance.take(duty.catch):
            # Closing the window now, rather than ruling, lets a tie go to the player.
            duty.closes = state.time.playing
            duty.cards = int(duty.clause.amount(duty.clause.does.caught_cards, duty.situation))


def _stray_sound(state: State, utterance: Utterance) -> None:
    """Fires the rules on a knock or slap that met no duty."""
    if utterance.unspent[0]:
        expected = any(d.forms == (utterance.words,) and d.covers(utterance) for d in state.duties)
        situation = replace(utterance.situation, expected=expected)
        consequences.fire(state, "knock" if utterance.words == (KNOCK,) else "slap", situation)


def _pass_if_said(state: State, utterance: Utterance) -> None:
    if state.pending_play and utterance.may_be_from(state.turn) and not state.time.paused:
        clause = state.pending_play.clause
        if utterance.take(clause.forms(clause.does.pass_words, utterance.situation)):
            turns.pass_turn(state)


def _pause_or_resume(state: State, utterance: Utterance, after_a_call: Words) -> None:
    if not (clause := state.ruleset.setting("pause")):
        return
    time, situation = state.time, utterance.situation
    pause_words = clause.pause_words(situation)
    words = [*utterance.unspent[: len(utterance.words) - len(after_a_call)], *after_a_call]
    looked_at = 0
    # Longest first, so that "end point of order" is never taken for "point of order".
    for place in list(pause_words.places_in(words)):
        if place.start < looked_at:
            continue
        looked_at = place.stop
        ending = utterance.words[place.start : place.stop] in pause_words.ends
        if ending != time.paused:
            continue
        utterance.spend(place)
        if not _may_pause_or_resume(state, clause, utterance.player, ending):
            consequences.penalise(state, clause, utterance.player, situation, "point-of-order")
        elif ending:
            resume(state)
        else:
            pause(state, utterance.player)
            situation.paused = True


def _may_pause_or_resume(state: State, clause: ActiveClause, player: str, ending: bool) -> bool:
    who = clause.does.closer if ending else clause.does.opener
    owner = state.dealer if who == "dealer" else state.time.paused_by
    return who == "anyone" or player in (owner, NOBODY) or owner == NOBODY


def pause(state: State, player: str = NOBODY) -> None:
    if not state.time.paused:
        state.time.paused_by = player
        state.ledger.new_rulings.append(Paused(state.time.now))


def resume(state: State) -> None:
    if state.time.paused:
        state.time.paused_by = None
        state.ledger.new_rulings.append(Resumed(state.time.now))
