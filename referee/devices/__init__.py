"""The camera, the microphone, the loudspeaker and recordings."""
