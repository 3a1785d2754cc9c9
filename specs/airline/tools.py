"""The agent's own tools, over made-up records. `@tool` does nothing outside a test."""

import json
import secrets
from pathlib import Path

from clausewright import tool

RECORDS = json.loads(Path(__file__).with_name("records.json").read_text(encoding="utf-8"))
HUMAN_QUEUE = []


@tool
def get_user_details(user_id):
    return RECORDS["users"].get(user_id)


@tool
def get_reservation_details(reservation_id):
    return RECORDS["reservations"].get(reservation_id)


@tool
def search_direct_flight(origin, destination, date):
    wanted = (origin, destination, date)
    return [f for f in RECORDS["flights"] if (f["origin"], f["destination"], f["date"]) == wanted]


@tool
def book_reservation(flights, **booking):
    reservation_id = f"NW7{secrets.token_hex(2)[:3].upper()}"
    booking |= {"reservation_id": reservation_id, "created_at": "2024-05-15T15:00:00"}
    RECORDS["reservations"][reservation_id] = booking | {"flights": _priced(flights, booking["cabin"])}
    return {"reservation_id": reservation_id}


@tool
def update_reservation_flights(reservation_id, cabin, flights, payment_id):
    reservation = RECORDS["reservations"][reservation_id]
    kept = reservation["flights"] if cabin == reservation["cabin"] else []
    return _update(reservation_id, cabin=cabin, flights=_priced(flights, cabin, kept), paid_with=payment_id)


@tool
def update_reservation_baggages(reservation_id, **bags_and_payment):
    return _update(reservation_id, **bags_and_payment)


@tool
def update_reservation_passengers(reservation_id, passengers):
    return _update(reservation_id, passengers=passengers)


@tool
def cancel_reservation(reservation_id):
    return _update(reservation_id, status="cancelled")


@tool
def send_certificate(user_id, amount):
    RECORDS["users"][user_id]["payment_methods"][f"certificate_{secrets.randbelow(10**7)}"] = {
        "amount": amount
    }
    return {"sent": True}


@tool
def transfer_to_human_agents(summary):
    HUMAN_QUEUE.append(summary)
    return "Transfer successful"


def _update(reservation_id, **changes):
    RECORDS["reservations"][reservation_id].update(changes)
    return RECORDS["reservations"][reservation_id]


def _priced(flights, cabin, kept=()):
    known = {(f["flight_number"], f["date"]): f | {"price": f["prices"][cabin]} for f in RECORDS["flights"]}
    known |= {(f["flight_number"], f["date"]): f for f in kept}
    return [known[f["flight_number"], f["date"]] for f in flights]
