"""Booking a trip."""

import re

import tools
from dialogue import BAG_FEE, need, paid_bags, refuse

INSURANCE_FEE = 30
MOST_PASSENGERS = 5
MOST_PAYMENTS = {"certificate": 1, "credit_card": 1, "gift_card": 3}


def book(talk):
    customer = talk.customer()
    trip_type, route = talk.says("one.way|round.trip"), re.search(r"from ([A-Z]{3}) to ([A-Z]{3})", talk.text)
    need(trip_type and route, "the trip type, the origin and the destination")
    legs = [route.groups(), route.groups()[::-1]][: 2 if trip_type[0].lower().startswith("round") else 1]
    flights, cabins = talk.flights(), talk.cabins()
    if len(cabins) > 1 or len(flights) > len(legs):
        refuse("split a booking: everyone takes the same flights in the same cabin")
    need(cabins and len(flights) == len(legs), "the cabin, and each flight's number and date")
    cabin = cabins.pop()
    fare = sum(
        open_flight(talk, flight, *leg)["prices"][cabin] for flight, leg in zip(flights, legs, strict=True)
    )

    passengers = need(talk.passengers(), "each passenger's first name, last name and date of birth")
    if len(passengers) > MOST_PASSENGERS:
        refuse("book more than five passengers on one reservation")
    bags = int(need(talk.says(r"(\d+) checked bag"), "how many checked bags you have")[1])
    extra_bags = paid_bags(bags, customer["membership"], cabin, len(passengers))
    offer = (
        f"whether you want insurance: ${INSURANCE_FEE} each, for a full refund if health or weather stops you"
    )
    insured = need(talk.says(r"\b(with|no|without) insurance"), offer)[1].lower() == "with"

    total = (fare + INSURANCE_FEE * insured) * len(passengers) + BAG_FEE * extra_bags
    payments, warning = _split(total, talk.payment_ids(customer, "how you will pay"), customer)
    listed = " and ".join(f"{flight['flight_number']} on {flight['date']}" for flight in flights)
    talk.confirm(f"I will book {listed} in {cabin.replace('_', ' ')} for ${total} in all.{warning}")
    booked = talk.use(
        tools.book_reservation,
        user_id=customer["user_id"],
        origin=route[1],
        destination=route[2],
        flight_type="round_trip" if len(legs) == 2 else "one_way",
        cabin=cabin,
        flights=flights,
        passengers=passengers,
        payment_methods=payments,
        total_baggages=bags,
        nonfree_baggages=extra_bags,
        insurance="yes" if insured else "no",
    )
    return f"Done: you paid ${total}, and your reservation id is {booked['reservation_id']}."


def open_flight(talk, flight, origin, destination):
    number = flight["flight_number"]
    listed = talk.use(tools.search_direct_flight, origin=origin, destination=destination, date=flight["date"])
    found = next((candidate for candidate in listed if candidate["flight_number"] == number), None)
    if found is None:
        refuse(f"use {number}, which does not serve the route from {origin} to {destination} that day")
    if found["status"] != "available":
        refuse(f"book {number}, which is {found['status']}")
    return found


def _split(total, payment_ids, customer):
    for kind, most in MOST_PAYMENTS.items():
        if sum(payment_id.startswith(kind) for payment_id in payment_ids) > most:
            refuse(f"take that: the {kind.replace('_', ' ')} limit is {most} for each reservation")
    payments, warning, owed = [], "", total
    for payment_id in sorted(payment_ids, key=lambda name: name.startswith("credit_card")):
        balance = customer["payment_methods"][payment_id].get("amount", owed)
        amount = min(balance, owed)
        if amount and payment_id.startswith("certificate") and balance > amount:
            warning = f" The ${balance - amount} left on your certificate is not refundable."
        if amount:
            payments.append({"payment_id": payment_id, "amount": amount})
        owed -= amount
    need(not owed, f"how you will pay the other ${owed}")
    return payments, warning
