import subprocess
import sys

SCRIPT = """
import sys
import numpy as np
from grader.stats.special import special
assert not {"unittest", "numpy.f2py.crackfortran"} & sys.modules.keys()
np.testing.assert_equal(special.ndtr(0), 0.5)
import numpy.f2py.crackfortran
"""


def test_unused_parts_of_numpy_wait_until_they_are_used():
    subprocess.run([sys.executable, "-c", SCRIPT], check=True)
