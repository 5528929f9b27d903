"""Run this module to print the present format, as format.txt has it."""

from pathlib import Path

from msgspec import inspect

from smartcube.activities import registry
from smartcube.activities.base import Action, Decision
from smartcube.activities.round import RestartInspection
from smartcube.storage.recording.format import VERSION, stored_kinds


def described(name, kind):
    match kind:
        case inspect.StructType() | inspect.DataclassType():
            yield from (
                line for f in kind.fields for line in described(f"{name}.{f.encode_name}", f.type)
            )
        case inspect.UnionType():
            yield from described(name, kind.types[0])
        case inspect.VarTupleType():
            yield from described(f"{name}[]", kind.item_type)
        case inspect.EnumType():
            yield f"{name}: {' '.join(str(each.value) for each in kind.cls)}"
        case _:
            yield name


def present_format():
    lines = [f"version {VERSION}", f"activities: {' '.join(registry.ACTIVITIES)}"]
    for kind in sorted(map(inspect.type_info, stored_kinds()), key=lambda kind: kind.tag):
        lines += [*described(kind.tag, kind)] or [kind.tag]
    return "\n".join(lines) + "\n"


def test_no_stored_name_or_value_changes_by_accident():
    assert present_format() == Path(__file__).with_name("format.txt").read_text("utf-8")


def test_every_action_and_decision_but_restarting_inspection_can_be_stored():
    stored = set(stored_kinds())
    assert {*Action.__subclasses__(), *Decision.__subclasses__()} - stored == {RestartInspection}


if __name__ == "__main__":
    print(present_format(), end="")
