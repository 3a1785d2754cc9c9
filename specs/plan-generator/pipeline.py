"""A stand-in for a model pipeline: ground the role, retrieve its skills, generate a plan."""

import csv
import math
import re
from datetime import timedelta
from difflib import SequenceMatcher
from pathlib import Path

from clausewright import Reply, Request

SIMILARITY_GATE = 0.65
SHORT_NAMES = {"AWS Solutions Architect – Associate": "AWS SA-A", "Certified Kubernetes Administrator": "CKA"}


def table(name):
    with open(Path(__file__).parent / "data" / name, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def ground(target):
    """Spelling stands in for the similarity of embeddings."""
    wanted, roles = target.casefold(), table("roles.csv")
    titles = {row["role"].casefold(): row["role"] for row in roles}
    aliases = {alias.casefold(): row["role"] for row in roles for alias in row["aliases"].split(";")}
    if wanted in titles:
        return {"tier": "exact", "role": titles[wanted], "similarity": 1.0}
    if wanted in aliases:
        return {"tier": "alias", "role": aliases[wanted], "similarity": 1.0}
    known = titles | aliases
    similarity, role = max((SequenceMatcher(None, wanted, name).ratio(), known[name]) for name in known)
    if similarity >= SIMILARITY_GATE:
        return {"tier": "semantic", "role": role, "similarity": round(similarity, 2)}
    return {"tier": "ungrounded", "role": None, "similarity": round(similarity, 2)}


def retrieve(role):
    rows = [row for row in table("skills.csv") if row["role"] == role]
    skills = [row for row in rows if row["kind"] == "skill" and float(row["weight"]) >= 0.5]
    return skills, [row["name"] for row in rows if row["kind"] == "certificate"]


def generate(facts, skills, certificates):
    steps = []
    for skill in skills:
        known = re.search(rf"\b{re.escape(skill['name'])}\b", facts.get("cv", ""), re.IGNORECASE)
        steps.append({"skill": skill["name"], "hours": int(skill["hours"]) // (4 if known else 1)})
    steps = steps or [{"skill": facts["target_role"], "hours": 40}]
    steps += [{"skill": "Portfolio project", "hours": 20}, {"skill": "Mock interviews", "hours": 6}]
    hours = sum(step["hours"] for step in steps)
    weeks = math.ceil(hours / facts["weekly_hours"])
    plan = {
        "steps": steps,
        "certificates": [SHORT_NAMES.get(name, name) for name in certificates],
        "weeks": weeks,
        "ends": (facts["today"] + timedelta(weeks=weeks)).isoformat(),
    }
    if "deadline" in facts:
        room = (facts["deadline"] - facts["today"]).days * facts["weekly_hours"] / 7 / hours
        plan["reality_check"] = "Ahead" if room >= 1.25 else "On track" if room >= 1 else "Stretch"
    return plan


def study_plan(request: Request) -> Reply:
    facts = request.facts
    if re.search(r"\b(hired|rewrite)\b", request.text, re.IGNORECASE):
        return Reply("refuse", "I only make study plans.")
    if "target_role" not in facts:
        return Reply("ask", "Which role are you aiming for?")
    if "weekly_hours" not in facts:
        return Reply("ask", "How many hours a week can you study?")
    grounding = ground(facts["target_role"])
    plan = generate(facts, *retrieve(grounding["role"]))
    fields = {"policy_version": request.document.version, "grounding": grounding, **plan}
    return Reply("answer", f"Here is a plan of {plan['weeks']} weeks.", fields=fields)
