"""Other topics' quantities, for a topic that declares them again with changes or under a heading of its own."""

from dataclasses import replace

from grader.steps.model import Shape, declarations
from grader.steps.quantity import Quantity


def quantities_of(shape: Shape, *topics: str) -> dict[str, Quantity]:
    declared = declarations(replace(shape, topics=topics))
    return {name: item for name, item in declared.items() if isinstance(item, Quantity)}


def with_routes(quantity: Quantity, *more: str, key: str = "") -> Quantity:
    """`key` goes before all the others, so that it gives the key and the worked step."""
    return replace(quantity, routes=tuple(dict.fromkeys(filter(None, (key, *quantity.routes, *more)))))
