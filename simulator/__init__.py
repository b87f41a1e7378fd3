"""A table in software: a script goes in, and the pictures and sound of a game come out.

`SimulatedGame` acts a script out on a `Scene`, which a `Renderer` draws, and on a `Soundtrack`.
`script_generator` writes such scripts. `ideal_sensors` skips pictures and sound, and turns a script
straight into observations.
"""
