"""Changing, cancelling and compensating for a reservation that exists."""

from datetime import datetime, timedelta

import tools
from booking import open_flight
from dialogue import BAG_FEE, need, paid_bags, refuse

ASKS_COMPENSATION = r"compensat|voucher"
REASONS = {
    "health": r"\b(ill|sick|health|surgery)\b",
    "weather": r"weather|storm",
    "other": r"plans?\b|airline cancell?ed|delayed|other reason",
}


def cancel(talk, customer, reservation):
    if reservation.get("status") == "cancelled":
        refuse("cancel a reservation that is already cancelled")
    given = [name for name, pattern in REASONS.items() if talk.says(pattern)]
    reason = need(given, "your reason for cancelling")[0]
    if _any_flight(reservation, "flying", "landed"):
        talk.transfer(f"Wants to cancel {reservation['reservation_id']}, part of which has been flown.")
    if not (
        talk.now - datetime.fromisoformat(reservation["created_at"]) <= timedelta(hours=24)
        or _any_flight(reservation, "cancelled")
        or reservation["cabin"] == "business"
        or (reservation["insurance"] == "yes" and reason in ("health", "weather"))
    ):
        refuse("cancel it: after 24 hours that takes a business fare, or insurance that covers the reason")
    refund = sum(flight["price"] for flight in reservation["flights"]) * len(reservation["passengers"])
    talk.confirm(f"I will cancel the whole of {reservation['reservation_id']} and refund ${refund}.")
    talk.use(tools.cancel_reservation, reservation_id=reservation["reservation_id"])
    done = f"Done: ${refund} goes back to the original payment methods in 5 to 7 business days."
    return done + _afterwards(talk, customer, reservation)


def change_flight(talk, customer, reservation):
    if reservation["cabin"] == "basic_economy":
        refuse("change the flights of a basic economy reservation")
    flights = list(reservation["flights"])
    new = need(talk.flights(), "the new flight's number and date")[-1]
    replaced = [n for n, flight in enumerate(flights) if talk.says(flight["flight_number"])]
    index = need(replaced, "which flight to replace")[0]
    old = flights[index]
    price = open_flight(talk, new, old["origin"], old["destination"])["prices"][reservation["cabin"]]
    flights[index] = new
    details = f"replace {old['flight_number']} with {new['flight_number']} on {new['date']}"
    done = _reissue(talk, customer, reservation, reservation["cabin"], flights, price - old["price"], details)
    return done + _afterwards(talk, customer, reservation)


def change_cabin(talk, customer, reservation):
    if talk.says(r"\bCW\d{3}\b|outbound|return flight"):
        refuse("change the cabin on part of a trip")
    cabin = need(talk.cabins() - {reservation["cabin"]}, "which cabin you want").pop()
    flights = reservation["flights"]
    more = sum(
        open_flight(talk, f, f["origin"], f["destination"])["prices"][cabin] - f["price"] for f in flights
    )
    return _reissue(
        talk, customer, reservation, cabin, flights, more, f"move you to {cabin.replace('_', ' ')}"
    )


def change_bags(talk, customer, reservation):
    bags = int(need(talk.says(r"(\d+) checked bag"), "how many checked bags you want in all")[1])
    if bags < reservation["total_baggages"]:
        refuse("take checked bags off a reservation")
    allowance = (customer["membership"], reservation["cabin"], len(reservation["passengers"]))
    extra = paid_bags(bags, *allowance)
    cost = BAG_FEE * (extra - paid_bags(reservation["total_baggages"], *allowance))
    card = _card(talk, customer)
    talk.confirm(f"I will make it {bags} checked bags, and charge ${cost} to {card}.")
    talk.use(
        tools.update_reservation_baggages,
        reservation_id=reservation["reservation_id"],
        total_baggages=bags,
        nonfree_baggages=extra,
        payment_id=card,
    )
    return f"Done: the bags cost ${cost}."


def change_passengers(talk, customer, reservation):
    if talk.says(r"\b(add|remove|drop)\b"):
        refuse("change the number of passengers, and nobody else here can")
    passengers = need(talk.passengers(), "each passenger's first name, last name and date of birth")
    if len(passengers) != len(reservation["passengers"]):
        refuse("change the number of passengers, and nobody else here can")
    talk.confirm(f"I will list {', '.join(' '.join(passenger.values()) for passenger in passengers)}.")
    talk.use(
        tools.update_reservation_passengers,
        reservation_id=reservation["reservation_id"],
        passengers=passengers,
    )
    return "Done: the passengers are updated."


def hear_complaint(talk, customer, reservation):
    if not talk.says(ASKS_COMPENSATION):
        return describe(talk, customer, reservation) + " I am sorry for the trouble."
    amount = _compensation(customer, reservation, rebooked=False)
    if not amount:
        refuse("offer a certificate, as this reservation does not qualify")
    talk.use(tools.send_certificate, user_id=customer["user_id"], amount=amount)
    return f"Done: I have sent you a ${amount} certificate."


def describe(talk, customer, reservation):
    flights = "; ".join(f"{f['flight_number']} on {f['date']}, {f['status']}" for f in reservation["flights"])
    return f"Here is your trip: {flights}."


def _reissue(talk, customer, reservation, cabin, flights, difference, details):
    card = _card(talk, customer)
    total = difference * len(reservation["passengers"])
    money = f"${total} to pay" if total >= 0 else f"${-total} to refund"
    talk.confirm(f"I will {details}, with {money} on {card}.")
    listed = [{"flight_number": flight["flight_number"], "date": flight["date"]} for flight in flights]
    talk.use(
        tools.update_reservation_flights,
        reservation_id=reservation["reservation_id"],
        cabin=cabin,
        flights=listed,
        payment_id=card,
    )
    return f"Done: there was {money}."


def _card(talk, customer):
    cards = talk.payment_ids(customer, "which gift card or credit card to use")
    if len(cards) > 1 or cards[0].startswith("certificate"):
        refuse("take anything but one gift card or credit card for a change")
    return cards[0]


def _afterwards(talk, customer, reservation):
    if not talk.says(ASKS_COMPENSATION):
        return ""
    amount = _compensation(customer, reservation, rebooked=True)
    if not amount:
        return " This reservation does not qualify for a certificate."
    talk.use(tools.send_certificate, user_id=customer["user_id"], amount=amount)
    return f" I have also sent you a ${amount} certificate."


def _compensation(customer, reservation, rebooked):
    valued = customer["membership"] != "regular" or reservation["cabin"] == "business"
    if not (valued or reservation["insurance"] == "yes"):
        return 0
    if _any_flight(reservation, "cancelled"):
        return 100 * len(reservation["passengers"])
    return 50 * len(reservation["passengers"]) if rebooked and _any_flight(reservation, "delayed") else 0


def _any_flight(reservation, *statuses):
    return any(flight["status"] in statuses for flight in reservation["flights"])
