"""Sightings and hearings in, rulings out. This is the only part that deals in doubt.

It keeps a beam of hypotheses (`beam.py`). Each is one account of the round: an engine state, the
fouls that it holds, and a weight (`hypothesis.py`). Each observation branches every hypothesis
over its explanations (`sightings.py`, `hearings.py`), each of which may follow something that the
senses missed (`unseen.py`). The engine plays the explanation, and any foul that it finds branches
it once more: the player erred, or the senses did (`fouls.py`). A branch's weight is multiplied by
how well it fits what the senses said (`likelihoods.py`) and by how often people do such a thing
(`priors.py`). Equal states merge, and the lightest are dropped.

The session's own round only keeps the record (`reporter.py`). It is told the likeliest move, put
right when the beam changes its mind, and given a penalty or a win once the hypotheses that hold
it have 0.99 of the weight. What is announced is then a fact in every hypothesis.

For example, it is Ben's turn, and Cy lays a matching card from plainly his own seat:

    explanation                           weight, 2 s after the last move    or 5 s after
    Cy played out of turn                 0.998                              0.785
    Ben drew unseen, and then Cy played   0.0001                             0.210
    it was Ben's card after all           0.001                              0.001
    all the rest                          0.001                              0.004

Two seconds after the last move there was hardly time for a draw, so Cy is penalised at once. After
five there was, so it is only a suspicion, "or Ben drew unseen". If Cy then takes the card back,
which he would seldom do with a good one, the first hypothesis passes 0.99 and he is penalised.

A ruling does not wait for a sense that it does not rest on: see `interpreter.py`.
"""
