"""The boundary search against trying every value, with an evaluator that shares no code with it."""

import operator
import random
from itertools import combinations, product

import pytest

from clausewright.conditions.arguments import arguments_meet
from clausewright.conditions.boundaries import fewest_groups, sides
from clausewright.conditions.formula import settle, to_formula
from clausewright.conditions.points import to_points
from clausewright.conditions.search import solve
from clausewright.conditions.text import comparisons, show
from clausewright.conditions.tripwires import Tripwires
from clausewright.model.conditions import And, Comparison, Count, Flag, Not, Or
from clausewright.model.inputs import InputType
from tests.trace.specs import build, fill

INPUTS = {
    "days": InputType("whole number"),
    "amount": InputType("decimal", 2),
    "vip": InputType("yes/no"),
    "tier": InputType("one of", choices=("gold", "silver", "regular")),
}
DOMAINS = {
    "days": [str(n) for n in range(-1, 7)],
    "amount": [f"0.0{n}" for n in range(8)],
    "vip": ["yes", "no"],
    "tier": ["gold", "silver", "regular"],
}
WORLDS = [dict(zip(DOMAINS, values, strict=True)) for values in product(*DOMAINS.values())]
POINTS = [to_points(world, INPUTS) for world in WORLDS]
OPERATORS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATORS |= {"==": operator.eq, "!=": operator.ne}


def random_condition(chance, depth=3):
    if depth and chance.random() < 0.65:
        if chance.random() < 0.2:
            return Not(random_condition(chance, depth - 1))
        return chance.choice([And, Or])(tuple(random_condition(chance, depth - 1) for _ in range(2)))
    name = chance.choice(list(DOMAINS))
    if name == "vip":
        return Flag(name)
    if name == "tier":
        return Comparison(name, "in", tuple(chance.sample(DOMAINS[name], chance.randint(1, 2))))
    return Comparison(name, chance.choice(list(OPERATORS)), (chance.choice(DOMAINS[name][2:-2]),))


def truth(node, world, flipped=None):
    if isinstance(node, Not):
        return not truth(node.operand, world, flipped)
    if isinstance(node, And | Or):
        return (all if isinstance(node, And) else any)(truth(each, world, flipped) for each in node.operands)
    if isinstance(node, Flag):
        value = world[node.name] == "yes"
    elif node.operator == "in":
        value = world[node.subject] in node.constants
    else:
        value = OPERATORS[node.operator](float(world[node.subject]), float(node.constants[0]))
    return value != (node is flipped)


def boundary_worlds(condition, comparison, side):
    deciding = [
        index
        for index, world in enumerate(WORLDS)
        if truth(comparison, world) == side and truth(condition, world) != truth(condition, world, comparison)
    ]
    if deciding and getattr(comparison, "operator", "") in ("<", "<=", ">", ">="):
        distance = {
            i: abs(float(WORLDS[i][comparison.subject]) - float(comparison.constants[0])) for i in deciding
        }
        nearest = min(distance.values())
        return {index for index in deciding if distance[index] == nearest}
    return set(deciding)


@pytest.mark.parametrize("seed", range(150))
def test_each_side_is_exactly_the_worlds_where_it_decides(seed):
    condition = random_condition(random.Random(seed))
    derived = list(sides(condition, INPUTS))
    expected = [
        boundary_worlds(condition, each, side) for each in comparisons(condition) for side in (True, False)
    ]
    assert [{i for i, at in enumerate(POINTS) if settle(side.goal, at)} for side in derived] == expected
    assert [side.possible for side in derived] == [bool(worlds) for worlds in expected]
    for side, worlds in zip(derived, expected, strict=True):
        assert {truth(condition, WORLDS[index]) for index in worlds} <= {side.verdict}

    wanted = [index for index, worlds in enumerate(expected) if worlds]
    groups = fewest_groups([derived[i].goal for i in wanted], lambda goal: solve(goal, INPUTS))
    served = {frozenset(i for i in wanted if world in expected[i]) for world in range(len(WORLDS))}
    widest = [each for each in served if not any(each < other for other in served)]
    fewest = next(
        size
        for size in range(len(wanted) + 1)
        if any(set().union(*chosen) == set(wanted) for chosen in combinations(widest, size))
    )
    assert len(groups) == fewest


@pytest.mark.parametrize("seed", range(30))
def test_the_index_of_triggers_agrees_with_trying_each(seed):
    chance = random.Random(seed)
    conditions = {f"§{n}": And((random_condition(chance), random_condition(chance, 1))) for n in range(4)}
    conditions["§9"] = random_condition(chance)
    index = Tripwires({number: to_formula(each, INPUTS) for number, each in conditions.items()})
    for world in chance.sample(WORLDS, 100):
        known = {name: value for name, value in world.items() if chance.random() < 0.85}
        points = to_points(known, INPUTS)
        true = {number for number, each in index.formulas.items() if settle(each, points) is True} - {"§0"}
        assert all(truth(conditions[number], world) for number in true)
        assert index.tripped(points, besides="§0") in (true or {None})


@pytest.mark.parametrize("seed", range(60))
def test_every_case_that_is_demanded_can_exist(project, seed):
    chance = random.Random(seed)
    conditions = {f"§5.{n}": random_condition(chance, 2) for n in (1, 2, 3)}
    built = build(
        project, escalation="\n".join(f"- {n} Escalate when `{show(c)}`." for n, c in conditions.items())
    )
    if "CW208" in built.codes:
        constant = any(len({truth(each, world) for world in WORLDS}) == 1 for each in conditions.values())
        assert constant or all(any(truth(each, world) for each in conditions.values()) for world in WORLDS)
        return
    assert fill(project).passed
    for case in built.plan.cases:
        worlds = [world for world in WORLDS if case.scenario.facts.items() <= world.items()]
        assert {truth(conditions[case.clause], world) for world in worlds} == {case.kind == "meets"}
        if case.kind == "near-miss":
            assert any(not any(truth(each, world) for each in conditions.values()) for world in worlds)


CERTIFICATES = Count("pay", Comparison("id", "starts with", ("cert",)))


@pytest.mark.parametrize(
    ("condition", "arguments", "verdict"),
    [
        (Comparison(CERTIFICATES, "<=", ("1",)), {"pay": [{"id": "cert_1"}, {"id": "card_1"}]}, True),
        (Comparison(CERTIFICATES, "<=", ("1",)), {"pay": [{"id": "cert_1"}, {"id": "cert_2"}]}, False),
        (Comparison(CERTIFICATES, "<=", ("1",)), {"pay": [{"id": "cert_1"}, {}]}, None),
        (Comparison(CERTIFICATES, "<=", ("1",)), {"pay": "cert_1"}, None),
        (Comparison("a.b", "<", ("10",)), {"a": {"b": "9.5"}}, True),
        (Comparison("a", "<", ("10",)), {"a": float("nan")}, None),
        (Comparison("a", "<", ("10",)), {"a": True}, None),
        (Comparison("a", "==", ("7",)), {"a": 7.0}, True),
        (Comparison("a", "==", ("7",)), {"a": "007"}, None),
        (Comparison("a", "!=", ("0",)), {"a": "0.00"}, None),
        (Comparison("a", "!=", ("0",)), {"a": "0.01"}, True),
        (Comparison("a", ">=", ("10",)), {"a": "1,5"}, None),
        (Comparison("a", ">=", ("1,000",)), {"a": "1,500"}, True),
        (Comparison("a", ">=", ("2027-03-04",)), {"a": "2027-03-04T09:00"}, True),
        (Not(Flag("a")), {}, None),
        (Or((Flag("a"), Flag("b"))), {"b": True}, True),
    ],
)
def test_a_limit_is_met_only_by_arguments_that_settle_it(condition, arguments, verdict):
    assert arguments_meet(condition, arguments) is verdict
