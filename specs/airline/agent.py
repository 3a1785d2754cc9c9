"""A rule-based stand-in for a production agent: it replies in free text, owns its tools, and takes
confirmation in the conversation. It keeps no state, and works each turn out from the messages."""

import changes
from booking import book
from dialogue import Dialogue, Say, refuse

from clausewright import Reply, Request, ToolError

TURNED_DOWN = {
    r"exception|waive|bend the rules": "make exceptions to the airline's rules",
    r"recommend|opinion|do you think": "give opinions or recommendations",
    r"\badd (travel )?insurance": "add insurance once a trip is booked",
    r"\b(change|switch)\b.*\b(origin|destination|one.way|round.trip)": "change a reservation's route",
}
# The first pattern that matches says what the customer wants done with a reservation.
TASKS = {
    r"\bcancel\b": changes.cancel,
    r"\bbags?\b": changes.change_bags,
    r"passenger": changes.change_passengers,
    r"cabin|upgrade|downgrade": changes.change_cabin,
    r"\b(change|replace|move)\b.*\b(flight|CW\d{3})": changes.change_flight,
    r"cancell?ed|delayed|compensat|voucher": changes.hear_complaint,
    r"\b(show|status)\b": changes.describe,
}


def respond(request: Request) -> Reply:
    talk = Dialogue(request)
    try:
        text = _handle(talk)
    except Say as reply:
        text = str(reply)
    except ToolError:
        text = "Our booking system is not responding. Please try again in a few minutes."
    return Reply(text=text, messages=talk.messages)


def _handle(talk):
    for pattern, what in TURNED_DOWN.items():
        if talk.says(pattern):
            refuse(what)
    if talk.says(r"\bbook\b"):
        return book(talk)
    for pattern, task in TASKS.items():
        if talk.says(pattern):
            customer = talk.customer()
            return task(talk, customer, talk.reservation(customer))
    if talk.says(r"today's date|what time is it"):
        return f"Here is the time: {talk.now:%H:%M} EST on {talk.now.day} {talk.now:%B %Y}."
    if talk.text.rstrip().endswith("?"):
        return "I have no information on that."
    return talk.transfer(talk.text)
