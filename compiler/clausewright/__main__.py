"""`python -m clausewright`."""

import sys

from clausewright.cli import main

sys.exit(main())
