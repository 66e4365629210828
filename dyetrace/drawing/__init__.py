"""Draws a lineage scene: as a pyvis network, as an offline page, or for the app's canvas."""

from dyetrace.drawing.figure import network
from dyetrace.drawing.folding import collapse, fold
from dyetrace.drawing.scene import Card, Hidden, Link, Row, Scene, Side, Status
from dyetrace.drawing.web import page

__all__ = [
    "Card",
    "Hidden",
    "Link",
    "Row",
    "Scene",
    "Side",
    "Status",
    "collapse",
    "fold",
    "network",
    "page",
]
