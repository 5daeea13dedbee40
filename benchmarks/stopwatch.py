"""`python stopwatch.py FILE PROGRAM...` runs the program, and writes what it took to the file.

A child's peak memory is never below its parent's at the fork, so the parent has to be this small.
"""

import json
import os
import sys
import time

if __name__ == "__main__":
    _, file, *command = sys.argv
    started = time.perf_counter()
    _, status, used = os.wait4(os.posix_spawn(command[0], command, os.environ), 0)
    taken = {
        "wall": time.perf_counter() - started,
        "cpu": used.ru_utime + used.ru_stime,
        "peak_mib": used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
        "status": os.waitstatus_to_exitcode(status),
    }
    with open(file, "w") as out:  # noqa: PTH123
        json.dump(taken, out)
