"""Reading cases, suite.yaml and hand-written tests."""

from clausewright.cases.loading import Loaded, case_files, handwritten_files, load

__all__ = ["Loaded", "case_files", "handwritten_files", "load"]
