"""Turns sound into observations. Nothing here knows how the game is played.

`Listener` takes audio in 96 ms blocks. `detector` gives each block a probability of speech,
`segmenter` groups blocks into utterances, and a `Recogniser` decodes each utterance twice: with the
game's phrases plus everyday decoy words ("decoyed"), and with no grammar ("open"). The result is a
`Heard`, also called a hearing. `phrase_check` later judges whether it contains a given phrase.
"""
