"""Will this fight kill my party?"""

from tablewright.simulate.encounter import Encounter
from tablewright.simulate.report import Report

__all__ = ["Encounter", "Report"]
