"""Everyday words. A grammar without them hears a game phrase in whatever is said."""

EVERYDAY_WORDS = tuple(
    """
    a about after again all already also always am an and another any anyone anything are around
    as ask at away back bad be because been beer before best better big bit both but by call came
    can can't car card cards come could day dear did didn't different do does doesn't doing don't
    done down draw drink else enough even ever every everyone fair feel find fine first for forgot
    friend from fun game get give go going gone good got great guess had hand happened has have he
    he's hello help her here hey him his home how i i'll i'm i've if in into is isn't it it's just
    keep kind know last late left let let's like little long look lost lot love made make man many
    may maybe me mean might mind mine more most move much must my name need never new next nice
    night no nobody not nothing now of off oh okay old on once one only or other our out over pass
    people pick play played please put quite rather ready really right rule rules said same say
    see seen she should so some someone something sorry start still stop such sure take talk tell
    than that that's the their them then there there's these they thing things think this those
    though thought through time to today together told too took try turn um up us very wait want
    was wasn't way we we're well went were what what's when where which while who whose why will
    win with won won't work would wow wrong yeah yes yet you you're young your
    """.split()
)
