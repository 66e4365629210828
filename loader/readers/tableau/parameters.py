"""A parameter holds the values of the fields that fill it."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from .document import Pill, last_step, pills_in

PARAMETERS = "Parameters"
"""The data source in which Tableau keeps a workbook's parameters."""
SOURCE_FIELD = ".//param[@name='source-field']"
"""Within an action, the field that it puts in a parameter."""
_TARGET_PARAMETER = ".//param[@name='target-parameter']"

Parameters = dict[Pill, dict[Pill, None]]


def read_parameters(root: Element) -> Parameters:
    """For each parameter, the fields that it lists or opens with, or that an action puts in it."""
    found: Parameters = defaultdict(dict)
    for one in root.iterfind(f"datasources/datasource[@name='{PARAMETERS}']/column"):
        fields = (value for name, value in one.items() if name.endswith("-field"))
        found[PARAMETERS, last_step(one.get("name"))] |= pills_in(fields)
    for action in root.iter("edit-parameter-action"):
        for pill in pills_in(one.get("value", "") for one in action.iterfind(_TARGET_PARAMETER)):
            found[pill] |= pills_in(one.get("value", "") for one in action.iterfind(SOURCE_FIELD))
    return found
