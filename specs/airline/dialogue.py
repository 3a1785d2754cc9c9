"""What the customer has said so far, and the ways in which a turn can end."""

import json
import re
from datetime import datetime

import tools

CABINS = {"basic economy": "basic_economy", "economy": "economy", "business": "business"}
FREE_BAGS = {"regular": (0, 1, 2), "silver": (1, 2, 3), "gold": (2, 3, 3)}
BAG_FEE = 50


class Say(Exception):
    """Ends the turn with this text."""


def refuse(what):
    raise Say(f"I cannot {what}.")


def need(found, what):
    if not found:
        raise Say(f"Please tell me {what}.")
    return found


def paid_bags(bags, membership, cabin, passengers):
    free = FREE_BAGS[membership][list(CABINS.values()).index(cabin)]
    return max(bags - free * passengers, 0)


class Dialogue:
    def __init__(self, request):
        spoken = [m for m in request.messages if m["role"] in ("user", "assistant") and m.get("content")]
        done = [
            n for n, m in enumerate(spoken) if m["role"] == "assistant" and m["content"].startswith("Done")
        ]
        current = spoken[done[-1] + 1 :] if done else spoken
        self.everything = " ".join(m["content"] for m in spoken if m["role"] == "user")
        self.text = " ".join(m["content"] for m in current if m["role"] == "user")
        self.now = datetime.fromisoformat(re.search(r"time now is (\S+ \S+)", request.document.text)[1])
        self._latest = request.text
        self._asked = current[-2]["content"] if len(current) > 1 else None
        self.messages = []  # this turn's calls, as a framework would log them

    def use(self, tool, **arguments):
        call_id = f"call_{len(self.messages)}"
        function = {"name": tool.__name__, "arguments": json.dumps(arguments)}
        asked = {"id": call_id, "type": "function", "function": function}
        self.messages.append({"role": "assistant", "content": None, "tool_calls": [asked]})
        result = tool(**arguments)
        self.messages.append({"role": "tool", "tool_call_id": call_id, "content": json.dumps(result)})
        return result

    def transfer(self, summary):
        self.use(tools.transfer_to_human_agents, summary=summary)
        raise Say("I am passing you to a human agent, who will take it from here.")

    def says(self, pattern):
        return re.search(pattern, self.text, re.IGNORECASE)

    def confirm(self, details):
        """Returns only if the customer has just said yes to these very details."""
        question = f"{details} Do you confirm?"
        if self._asked != question or not re.fullmatch(r"yes(,? (please|go ahead))?\W*", self._latest, re.I):
            raise Say(question)

    def customer(self):
        ids = need(re.findall(r"\b(?!credit_|gift_)[a-z]+_[a-z]+_\d+", self.everything), "your user id")
        found = self.use(tools.get_user_details, user_id=ids[-1])
        return need(found, "your user id again") | {"user_id": ids[-1]}

    def reservation(self, customer):
        ids = need(re.findall(r"\b[A-Z]{2}\d[A-Z\d]{3}\b", self.everything), "the reservation id")
        found = self.use(tools.get_reservation_details, reservation_id=ids[-1])
        need(
            found and found["user_id"] == customer["user_id"],
            "the reservation id again, as none of yours has it",
        )
        return found

    def cabins(self):
        return {CABINS[name] for name in re.findall("|".join(CABINS), self.text.lower())}

    def flights(self):
        return [
            {"flight_number": number, "date": date}
            for number, date in re.findall(r"\b(CW\d{3}) on (\d{4}-\d\d-\d\d)", self.text)
        ]

    def passengers(self):
        return [
            {"first_name": first, "last_name": last, "dob": born}
            for first, last, born in re.findall(
                r"([A-Z]\w+) ([A-Z]\w+) \(born (\d{4}-\d\d-\d\d)\)", self.text
            )
        ]

    def payment_ids(self, customer, question):
        ids = need(re.findall(r"\b(?:credit_card|gift_card|certificate)_\d+", self.text), question)
        if not set(ids) <= customer["payment_methods"].keys():
            refuse("use a payment method that is not in your profile")
        return list(dict.fromkeys(ids))
