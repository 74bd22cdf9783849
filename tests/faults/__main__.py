"""`python -m tests.faults`: a long run of the fault harness."""

import argparse
import sys
from pathlib import Path

from tests.faults import faults, harness
from tests.support.sites import EmbeddedSite, ProductionSite

parser = argparse.ArgumentParser("python -m tests.faults", description=harness.__doc__)
parser.add_argument("mode", choices=["production", "embedded"])
parser.add_argument("--faults", type=int, default=210)
parser.add_argument("--seed", type=int, default=0)
parser.add_argument("--ranked-tables", type=int, default=harness.Plan.ranked_tables)
parser.add_argument("--small-disk", type=Path, help="embedded: an empty file system that may be filled")
parser.add_argument("--log", type=Path, help="where to keep every process's log")
options = parser.parse_args()

variables = {"wrong_time": True, **faults.mail_variables()}
if options.mode == "production":
    site, chosen = ProductionSite(**variables), faults.PRODUCTION
elif options.small_disk:
    site, chosen = (
        EmbeddedSite(TAPROOM_DATA=options.small_disk, **variables),
        faults.EMBEDDED_ON_A_SMALL_DISK,
    )
else:
    site, chosen = EmbeddedSite(**variables), faults.EMBEDDED

with site:
    try:
        plan = harness.Plan(chosen, options.faults, ranked_tables=options.ranked_tables, seed=options.seed)
        report = harness.run(site, plan, say=lambda line: print(line, file=sys.stderr))
    finally:
        if options.log:
            options.log.write_text(site.output)
print(report)
sys.exit(bool(report.problems))
