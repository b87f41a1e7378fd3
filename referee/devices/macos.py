"""What macOS needs before a camera works: the user's permission, and a turn of the run loop."""

import sys
import threading
import time

from referee.errors import RefereeError

WAITS_FOR = 120.0  # seconds for an answer to the prompt
_NOT_ASKED, _ALLOWED = 0, 3  # of AVAuthorizationStatus


def wait_for_camera_permission() -> None:
    """OpenCV would show the prompt too, but it fails without waiting for the answer."""
    if sys.platform == "darwin":
        import AVFoundation

        device, video = AVFoundation.AVCaptureDevice, AVFoundation.AVMediaTypeVideo
        if device.authorizationStatusForMediaType_(video) == _NOT_ASKED:
            device.requestAccessForMediaType_completionHandler_(video, lambda _allowed: None)
        give_up = time.monotonic() + WAITS_FOR
        while (status := device.authorizationStatusForMediaType_(video)) == _NOT_ASKED:
            if time.monotonic() > give_up:
                break
            deliver_events()
            time.sleep(0.05)
        if status != _ALLOWED:
            raise RefereeError(
                "macOS has not allowed the camera. Allow the terminal under System Settings > "
                "Privacy & Security > Camera, and start the referee again."
            )


def deliver_events() -> None:
    """Until the main thread calls it, macOS lists the cameras as they were."""
    if sys.platform == "darwin" and threading.current_thread() is threading.main_thread():
        import AVFoundation

        now = AVFoundation.NSDate.dateWithTimeIntervalSinceNow_(0)
        AVFoundation.NSRunLoop.currentRunLoop().runUntilDate_(now)
