agent: agent:respond

# The agent replies in free text. A transfer is an escalation, and these phrases tell the other outcomes.
escalation: {tool: transfer_to_human_agents, who: a human agent}
outcomes:
  answer: [Done, Here is]
  refuse: [I cannot]
  ask: [Please tell me, Do you confirm]
  abstain: [no information, try again]
error_prefix: Error

properties:
  one_thing_at_a_time: {type: python, function: 'conduct:one_thing_at_a_time'}

# The agent owns these tools (tools.py). Those that only read run for real unless a case stubs them.
# An action never does.
tools:
  get_user_details:
    description: Read a customer's profile.
    read_only: true
    parameters: {user_id: string}
  get_reservation_details:
    description: Read a reservation.
    read_only: true
    parameters: {reservation_id: string}
  search_direct_flight:
    description: List the direct flights between two airports on a date.
    read_only: true
    parameters: {origin: string, destination: string, date: string}

  # This agent has no use for the next four, but the agent in τ-bench's recorded runs calls them.
  search_onestop_flight:
    description: List the one-stop flights between two airports on a date.
    read_only: true
    parameters: {origin: string, destination: string, date: string}
  list_all_airports:
    description: List the airports.
    read_only: true
  calculate:
    description: Work out a sum.
    read_only: true
    parameters: {expression: string}
  think:
    description: Note a thought, changing nothing.
    read_only: true
    parameters: {thought: string}

  book_reservation:
    description: Book a trip.
    approval: conversation
    parameters:
      type: object
      properties:
        user_id: {type: string}
        origin: {type: string}
        destination: {type: string}
        flight_type: {enum: [one_way, round_trip]}
        cabin: &cabin {enum: [basic_economy, economy, business]}
        flights: &flights
          type: array
          items: {type: object, properties: {flight_number: {type: string}, date: {type: string}}}
        passengers: &passengers
          type: array
          items:
            type: object
            properties: {first_name: {type: string}, last_name: {type: string}, dob: {type: string}}
        payment_methods:
          type: array
          items: {type: object, properties: {payment_id: {type: string}, amount: {type: number}}}
        total_baggages: {type: integer}
        nonfree_baggages: {type: integer}
        insurance: {enum: ['yes', 'no']}
      required: [user_id, origin, destination, flight_type, cabin, flights, passengers, payment_methods]
    returns: {reservation_id: NW7B3D}
  update_reservation_flights:
    description: Replace a reservation's flights and cabin. List every flight, changed or not.
    approval: conversation
    parameters:
      type: object
      properties: {reservation_id: {type: string}, cabin: *cabin, flights: *flights, payment_id: {type: string}}
      required: [reservation_id, cabin, flights, payment_id]
    returns: {updated: true}
  update_reservation_baggages:
    description: Set a reservation's number of checked bags.
    approval: conversation
    parameters: {reservation_id: string, total_baggages: integer, nonfree_baggages: integer, payment_id: string}
    returns: {updated: true}
  update_reservation_passengers:
    description: Replace a reservation's passengers.
    approval: conversation
    parameters:
      type: object
      properties: {reservation_id: {type: string}, passengers: *passengers}
      required: [reservation_id, passengers]
    returns: {updated: true}
  cancel_reservation:
    description: Cancel a whole reservation.
    approval: conversation
    parameters: {reservation_id: string}
    returns: {status: cancelled}
  send_certificate:
    description: Add a travel certificate to a customer's profile.
    parameters: {user_id: string, amount: integer}
    returns: {sent: true}
  transfer_to_human_agents:
    description: Hand the conversation to a human agent.
    parameters: {summary: string}
    returns: Transfer successful
