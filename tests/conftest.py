import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
settings.register_profile(
    "quick",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=int(os.environ.get("WOUNDTRACK_EXAMPLES", 60)),
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")
pytest.register_assert_rewrite("tests.casebook", "tests.making")

# Without Qt's system libraries the window cannot be tested, but all else can.
try:
    import PySide6.QtWidgets  # noqa: F401
except ImportError as error:
    if os.environ.get("WOUNDTRACK_NEED_QT"):
        raise
    collect_ignore = ["gui"]
    left_out = f"The window's tests are left out ({error}). docs/installing.md lists the libraries that it needs."

    def pytest_terminal_summary(terminalreporter):
        terminalreporter.write_line(left_out, yellow=True)
else:
    pytest_plugins = ["pytestqt.plugin"]

SAMPLES = Path(__file__).parents[2] / "shared" / "samples"


@pytest.fixture(scope="session")
def samples():
    if not SAMPLES.is_dir():
        pytest.skip("the public sample files are not beside the checkout")
    return SAMPLES
