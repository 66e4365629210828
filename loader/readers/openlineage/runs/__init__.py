"""The facts in the events of one run."""

from .batch import Batch
from .facts import facts_in
from .siblings import between_tasks

__all__ = ["Batch", "between_tasks", "facts_in"]
