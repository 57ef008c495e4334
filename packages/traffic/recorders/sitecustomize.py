# Python imports this at its start. The recorder gets a name in angle brackets, so that no coverage report lists it.
import os
import sys


def _start():
    here = os.path.dirname(os.path.abspath(__file__))
    try:
        if os.environ.get("GATEWRIGHT_TRAFFIC"):
            with open(os.path.join(here, "recorder.txt")) as source:
                exec(compile(source.read(), "<gatewright-recorder>", "exec"), {"__name__": "gatewright_recorder"})
    except Exception:
        pass
    # Only the first sitecustomize is imported, and the system or the user may have one too.
    sys.path[:] = [folder for folder in sys.path if os.path.abspath(folder) != here]
    own = sys.modules.pop("sitecustomize")
    try:
        import sitecustomize  # noqa: F401
    except ImportError:
        sys.modules["sitecustomize"] = own


_start()
