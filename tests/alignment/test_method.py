import subprocess
import sys

from triptych.tasks.alignment import method


def test_planning_imports_no_numerical_library():
    probe = f"import sys, {method.__name__} as method; method.aligner_version(); sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", probe]).returncode == 0
