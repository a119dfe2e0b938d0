import subprocess
import sys

from triptych.tasks.alignment import window


def test_planning_imports_no_numerical_library():
    probe = f"import sys, {window.__name__} as window; window.aligner_version(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
