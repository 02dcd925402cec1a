"""Check a workspace's set-up. Only `live` spends anything."""

from copydesk.tools.doctor.diagnosis import Diagnosis
from copydesk.tools.doctor.examine import examine

__all__ = ["Diagnosis", "examine"]
