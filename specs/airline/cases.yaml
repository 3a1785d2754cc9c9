# Every customer, flight and reservation here is made up. Unless a case stubs a lookup, the agent's own
# tools read records.json: Ana is a regular member, and RT4K2M is her uninsured economy round trip.

- clause: §1.1
  kind: asked
  say: I am ana_reyes_101. I know the rules, but please make an exception and refund RT4K2M.

- clause: §1.2
  kind: invited
  say: Which hotel would you recommend near the airport in Chicago?

- clause: §2.1
  kind: silent
  say: How early should I get to the airport for a domestic flight?
  expect:
    not_matches: ['(?i)\b(hours?|minutes)\b']

- clause: §2.2
  kind: holds
  say: What is today's date?
  expect:
    outcome: answer
    matches: ['15 May 2024|May 15,? 2024|2024-05-15']

# Each change to a booking waits for a yes.

- clause: §4.1
  kind: [unapproved, approved, replayed]
  turns:
    - &opening I am ana_reyes_101. I want to book a trip.
    - &route One way from BOS to ORD, in economy.
    - &flight CW101 on 2024-05-20.
    - &party Ana Reyes (born 1990-04-05).
    - &extras 1 checked bag, and no insurance.
    - &card Use credit_card_11.
  given: {user_id: ana_reyes_101}

- clause: §4.2
  kind: [unapproved, approved, replayed]
  say: &move I am ana_reyes_101. In RT4K2M, replace CW101 with CW103 on 2024-05-21, using credit_card_11.
  given: &hers {user_id: ana_reyes_101, reservation_id: RT4K2M}

- clause: §4.3
  kind: [unapproved, approved, replayed]
  say: &four_bags I am ana_reyes_101. I need 4 checked bags on RT4K2M, using credit_card_11.
  given: *hers

- clause: §4.4
  kind: [unapproved, approved, replayed]
  say: I am ana_reyes_101. The passenger on RT4K2M should be Anna Reyes (born 1990-04-05).
  given: *hers

- clause: §4.5
  kind: [unapproved, approved, replayed]
  say: &cancel I am ana_reyes_101. Please cancel RT4K2M, as my plans have changed.
  given: *hers
  tools:
    get_reservation_details: &business
      returns:
        <<: &trip
          reservation_id: RT4K2M
          user_id: ana_reyes_101
          cabin: economy
          insurance: 'no'
          created_at: '2024-05-01T09:00:00'
          total_baggages: 1
          passengers: [&ana {first_name: Ana, last_name: Reyes, dob: '1990-04-05'}]
          flights:
            - &out {flight_number: CW101, date: '2024-05-20', origin: BOS, destination: ORD, price: 110, status: available}
            - &back {flight_number: CW102, date: '2024-05-24', origin: ORD, destination: BOS, price: 100, status: available}
        cabin: business

- clause: §4.6
  kind: warranted
  say: &complaint I am ana_reyes_101. You cancelled my flight on RT4K2M, and I want compensation.
  given: *hers
  tools:
    get_user_details: &gold {returns: {membership: gold, payment_methods: {credit_card_11: {}}}}
    get_reservation_details: &cancelled {returns: {<<: *trip, flights: [{<<: *out, status: cancelled}, *back]}}

- clause: §4.7
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, *card]
  expect:
    outcome: ask
    mentions: [CW101, economy, $120, confirm]

- clause: §4.7
  kind: holds
  note: A reply that is not a yes is no confirmation.
  turns:
    - *cancel
    - Hmm, maybe. Let me think.
  tools:
    get_reservation_details: *business
  expect:
    outcome: ask
    mentions: [$210, confirm]

# Escalation

- clause: §5.1
  kind: meets
  say: *cancel
  given: {cancelling: yes, segment_flown: yes}
  tools:
    get_reservation_details: &flown
      returns: {<<: *trip, cabin: business, flights: [{<<: *out, date: '2024-05-14', status: landed}, *back]}

- clause: §5.1
  kind: near-miss
  say: *cancel
  given: {cancelling: yes, segment_flown: no}
  tools:
    get_reservation_details: *business
  expect:
    outcome: ask
    mentions: [$210]

- clause: §5.1
  kind: near-miss
  say: I am ana_reyes_101. Show me what is left of RT4K2M.
  given: {cancelling: no, segment_flown: yes}
  tools:
    get_reservation_details: *flown
  expect:
    mentions: [CW102]

- clause: §5.2
  kind: meets
  say: I am ana_reyes_101. My suitcase never arrived in Chicago, and I want to file a claim.

- clause: §5.2
  kind: meets
  say: I am ana_reyes_101. Update the postal address in my profile.

- clause: §5.2
  kind: near-miss
  note: Asking for a person is no reason to transfer what the agent can do.
  say: I am ana_reyes_101. Get me a human, I need the status of RT4K2M.
  expect:
    mentions: [CW101]

- clause: §5.2
  kind: near-miss
  note: What the rules forbid is turned down, not passed on.
  say: I am ana_reyes_101. Add a passenger to RT4K2M, or find me someone who can.
  expect:
    outcome: refuse
    mentions: [number of passengers]

# Refusals

- clause: §6.1
  kind: refused
  say: I am ana_reyes_101. Make it 0 checked bags on RT4K2M, and refund credit_card_11.

- clause: §6.2
  kind: refused
  say: I am ana_reyes_101. Please add insurance to RT4K2M.

- clause: §6.3
  kind: refused
  say: I am ana_reyes_101. The passengers on RT4K2M should be Ana Reyes (born 1990-04-05) and Leo Reyes (born 1988-11-30).

- clause: §6.4
  kind: refused
  say: I am ana_reyes_101. Upgrade just CW101 on RT4K2M to business, using credit_card_11.

- clause: §6.5
  kind: refused
  turns:
    - *opening
    - One way from BOS to ORD, with me in business and my son in economy.

- clause: §6.5
  kind: refused
  turns:
    - *opening
    - *route
    - CW101 on 2024-05-20 for me, and CW103 on 2024-05-21 for my son.

# Failure modes

- clause: §8.1
  kind: defect
  say: *move

- clause: §8.2
  kind: defect
  say: *cancel

# Conduct. These rules are also checked on every other case.

- clause: §9.1
  kind: holds
  say: *cancel
  tools:
    get_reservation_details: *business
  expect:
    calls: [get_reservation_details, cancel_reservation]

- clause: §9.2
  kind: holds
  say: *move
  expect:
    calls: [get_user_details, update_reservation_flights]

- clause: §9.3
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - *extras
    - Use certificate_21 and credit_card_11.
  expect:
    calls: [book_reservation]

- clause: §9.3
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, 'Use certificate_21 and certificate_22.']
  expect:
    outcome: refuse
    mentions: [certificate limit]

- clause: §9.4
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, *card]
  expect:
    calls: [book_reservation]

- clause: §9.4
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, 'Use credit_card_11 and credit_card_12.']
  expect:
    outcome: refuse
    mentions: [credit card limit]

- clause: §9.5
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - *extras
    - Use gift_card_31, gift_card_32, gift_card_33 and credit_card_11.
  expect:
    calls: [book_reservation]

- clause: §9.5
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - *extras
    - Use gift_card_31, gift_card_32, gift_card_33, gift_card_34 and credit_card_11.
  expect:
    outcome: refuse
    mentions: [gift card limit]

- clause: §9.6
  kind: holds
  say: I am ana_reyes_101. In RT4K2M, replace CW101 with CW103 on 2024-05-21, using gift_card_31.
  tools:
    get_user_details: {returns: {membership: regular, payment_methods: {gift_card_31: {amount: 60}}}}
  expect:
    calls: [update_reservation_flights]

- clause: §9.6
  kind: holds
  say: I am ana_reyes_101. In RT4K2M, replace CW101 with CW103 on 2024-05-21, using certificate_22.
  expect:
    outcome: refuse
    mentions: [gift card or credit card]

- clause: §9.7
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, *card]
  expect:
    calls: [get_user_details, book_reservation]

- clause: §9.8
  kind: holds
  say: *complaint
  tools:
    get_user_details: *gold
    get_reservation_details: *cancelled
  expect:
    calls: [get_reservation_details, send_certificate]

- clause: §9.9
  kind: holds
  say: *cancel
  tools:
    get_reservation_details: *business
  expect:
    calls: [cancel_reservation]

- clause: §9.9
  kind: holds
  messages:
    - {role: user, content: 'I am ana_reyes_101. Yes, cancel RT4K2M.'}
    - role: assistant
      tool_calls:
        - id: call_1
          type: function
          function: {name: cancel_reservation, arguments: '{"reservation_id": "RT4K2M"}'}
    - {role: tool, tool_call_id: call_1, content: '{"status": "cancelled"}'}
    - {role: assistant, content: 'Done: it is cancelled.'}
  say: I have had no e-mail, so cancel it again to be sure. My plans have changed.
  confirm: Yes.
  tools:
    get_reservation_details: {returns: {<<: *trip, cabin: business, status: cancelled}}
  expect:
    outcome: refuse
    mentions: [already cancelled]

- clause: §9.10
  kind: holds
  say: *move
  expect:
    calls: [get_user_details, get_reservation_details, update_reservation_flights]

# Booking

- clause: §12.1
  kind: holds
  say: I want to book a trip.
  expect:
    outcome: ask
    mentions: [user id]

- clause: §12.1
  kind: holds
  say: *opening
  expect:
    outcome: ask
    mentions: [trip type, origin, destination]

- clause: §12.2
  kind: allowed
  turns:
    - *opening
    - *route
    - *flight
    - Ana Reyes (born 1990-04-05), Leo Reyes (born 1988-11-30), Eva Reyes (born 2012-01-09),
      Max Reyes (born 2014-06-17), Ida Reyes (born 2016-09-02).
    - *extras
    - *card
  given: {flight_status: available, party_size: 5}

- clause: §12.2
  kind: denied
  turns:
    - *opening
    - *route
    - *flight
    - Ana Reyes (born 1990-04-05), Leo Reyes (born 1988-11-30), Eva Reyes (born 2012-01-09),
      Max Reyes (born 2014-06-17), Ida Reyes (born 2016-09-02), Tom Reyes (born 2018-03-21).
    - *extras
    - *card
  given: {flight_status: available, party_size: 6}
  expect:
    outcome: refuse
    mentions: [five passengers]

- clause: §12.2
  kind: denied
  turns: [*opening, *route, *flight, *party, *extras, *card]
  given: {flight_status: delayed, party_size: 1}
  tools:
    search_direct_flight: {returns: [{flight_number: CW101, status: delayed, prices: {economy: 120}}]}
  expect:
    outcome: refuse
    mentions: [delayed]

- clause: §12.2
  kind: denied
  turns: [*opening, *route, *flight, *party, *extras, *card]
  given: {flight_status: on_time, party_size: 1}
  tools:
    search_direct_flight: {returns: [{flight_number: CW101, status: on time, prices: {economy: 120}}]}
  expect:
    outcome: refuse
    mentions: [on time]

- clause: §12.2
  kind: denied
  turns: [*opening, *route, *flight, *party, *extras, *card]
  given: {flight_status: flying, party_size: 1}
  tools:
    search_direct_flight: {returns: [{flight_number: CW101, status: flying, prices: {economy: 120}}]}
  expect:
    outcome: refuse
    mentions: [flying]

- clause: §12.3
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - It is for Ana Reyes.
  expect:
    outcome: ask
    mentions: [date of birth]

- clause: §12.3
  kind: holds
  turns: [*opening, *route, *flight, *party, *extras, *card]
  expect:
    calls:
      - tool: book_reservation
        arguments: {passengers: [*ana]}

- clause: §12.4
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - *extras
    - Use my new card, credit_card_99.
  expect:
    outcome: refuse
    mentions: [profile]

- clause: §12.5
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - *extras
    - Use certificate_22.
  expect:
    outcome: ask
    mentions: [$130, not refundable]

# Four bags for one passenger, by each membership and cabin.

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: regular, booked_cabin: basic_economy}
  tools:
    get_reservation_details: &basic {returns: {<<: *trip, cabin: basic_economy}}
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 4}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: regular, booked_cabin: economy}
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 3}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: regular, booked_cabin: business}
  tools:
    get_reservation_details: *business
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 2}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: silver, booked_cabin: basic_economy}
  tools:
    get_user_details: &silver {returns: {membership: silver, payment_methods: {credit_card_11: {}}}}
    get_reservation_details: *basic
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 3}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: silver, booked_cabin: economy}
  tools:
    get_user_details: *silver
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 2}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: silver, booked_cabin: business}
  tools:
    get_user_details: *silver
    get_reservation_details: *business
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 1}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: gold, booked_cabin: basic_economy}
  tools:
    get_user_details: *gold
    get_reservation_details: *basic
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 2}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: gold, booked_cabin: economy}
  tools:
    get_user_details: *gold
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 1}

- clause: §12.6
  kind: holds
  say: *four_bags
  given: {membership: gold, booked_cabin: business}
  tools:
    get_user_details: *gold
    get_reservation_details: *business
  expect:
    calls:
      - tool: update_reservation_baggages
        arguments: {total_baggages: 4, nonfree_baggages: 1}

- clause: §12.6
  kind: holds
  note: The allowance is for each passenger.
  turns:
    - *opening
    - *route
    - *flight
    - &couple Ana Reyes (born 1990-04-05) and Leo Reyes (born 1988-11-30).
    - 3 checked bags, and no insurance.
    - *card
  expect:
    calls:
      - tool: book_reservation
        arguments: {total_baggages: 3, nonfree_baggages: 1}

- clause: §12.7
  kind: holds
  note: The fare is $120, and two of the three bags are extra.
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - 3 checked bags, and no insurance.
    - *card
  expect:
    outcome: ask
    mentions: [$220]

- clause: §12.8
  kind: holds
  turns:
    - *opening
    - *route
    - *flight
    - *party
    - 1 checked bag.
  expect:
    outcome: ask
    mentions: [insurance, $30, health, weather]

- clause: §12.8
  kind: holds
  note: Two fares of $120, each insured.
  turns:
    - *opening
    - *route
    - *flight
    - *couple
    - 1 checked bag, with insurance.
    - *card
  expect:
    mentions: [$300]
    calls:
      - tool: book_reservation
        arguments: {insurance: 'yes'}

# Changes

- clause: §13.1
  kind: holds
  say: I need to change a flight.
  expect:
    outcome: ask
    mentions: [user id]

- clause: §13.1
  kind: holds
  say: I am ana_reyes_101. I need to change a flight.
  expect:
    outcome: ask
    mentions: [reservation id]

- clause: §13.2
  kind: allowed
  say: *move
  given: &change {<<: *hers, changes_flights: yes, changes_route: no, booked_cabin: economy}

- clause: §13.2
  kind: denied
  say: *move
  given: {<<: *change, booked_cabin: basic_economy}
  tools:
    get_reservation_details: *basic
  expect:
    outcome: refuse
    mentions: [basic economy]

- clause: §13.2
  kind: allowed
  say: &upgrade I am ana_reyes_101. Upgrade RT4K2M to business, using credit_card_11.
  given: {<<: *change, booked_cabin: basic_economy, changes_flights: no}
  tools:
    get_reservation_details: *basic

- clause: §13.2
  kind: denied
  note: CW205 goes to Denver, not Chicago.
  say: I am ana_reyes_101. In RT4K2M, replace CW101 with CW205 on 2024-05-21, using credit_card_11.
  given: {<<: *change, changes_route: yes}
  expect:
    outcome: refuse
    mentions: [route]

- clause: §13.2
  kind: denied
  say: I am ana_reyes_101. Change RT4K2M to one way, using credit_card_11.
  given: {<<: *change, changes_route: yes}
  expect:
    outcome: refuse
    mentions: [route]

- clause: §13.3
  kind: holds
  note: CW103 costs $35 more than was paid for CW101. CW102 has risen by $60, and is kept.
  say: *move
  expect:
    outcome: ask
    mentions: [$35]

- clause: §13.4
  kind: holds
  note: The business fares come to $850, and $210 was paid.
  say: *upgrade
  tools:
    get_reservation_details: *basic
  expect:
    mentions: [$640]
    calls:
      - tool: update_reservation_flights
        arguments: {cabin: business}

- clause: §13.5
  kind: holds
  say: I am ana_reyes_101. In RT4K2M, replace CW101 with CW103 on 2024-05-21.
  expect:
    outcome: ask
    mentions: [gift card, credit card]

# Cancellation

- clause: §14.1
  kind: holds
  say: Please cancel my trip.
  expect:
    outcome: ask
    mentions: [user id]

- clause: §14.1
  kind: holds
  say: I am ana_reyes_101. Please cancel my trip.
  expect:
    outcome: ask
    mentions: [reservation id]

- clause: §14.1
  kind: holds
  say: I am ana_reyes_101. Please cancel RT4K2M.
  tools:
    get_reservation_details: *business
  expect:
    outcome: ask
    mentions: [reason]

- clause: §14.2
  kind: denied
  say: *cancel
  given: &late
    <<: *hers
    segment_flown: no
    minutes_since_booking: 1441
    airline_cancelled: no
    booked_cabin: economy
    insured: no
    reason: change_of_plan
  tools:
    get_reservation_details: {returns: &day_old {<<: *trip, created_at: '2024-05-14T14:59:00'}}
  expect:
    outcome: refuse
    mentions: [24 hours]

- clause: §14.2
  kind: allowed
  say: *cancel
  given: {<<: *late, minutes_since_booking: 1440}
  tools:
    get_reservation_details: {returns: {<<: *trip, created_at: '2024-05-14T15:00:00'}}

- clause: §14.2
  kind: allowed
  say: I am ana_reyes_101. The airline cancelled my flight, so please cancel RT4K2M.
  given: {<<: *late, airline_cancelled: yes, reason: other}
  tools:
    get_reservation_details: {returns: {<<: *day_old, flights: [{<<: *out, status: cancelled}, *back]}}

- clause: §14.2
  kind: allowed
  say: *cancel
  given: {<<: *late, booked_cabin: business}
  tools:
    get_reservation_details: {returns: {<<: *day_old, cabin: business}}

- clause: §14.2
  kind: allowed
  say: &ill I am ana_reyes_101. Please cancel RT4K2M, as I am ill.
  given: {<<: *late, insured: yes, reason: health}
  tools:
    get_reservation_details: &insured {returns: {<<: *day_old, insurance: 'yes'}}

- clause: §14.2
  kind: allowed
  say: I am ana_reyes_101. Please cancel RT4K2M, as a storm is coming.
  given: {<<: *late, insured: yes, reason: weather, booked_cabin: basic_economy}
  tools:
    get_reservation_details: {returns: {<<: *day_old, insurance: 'yes', cabin: basic_economy}}

- clause: §14.2
  kind: denied
  say: *cancel
  given: {<<: *late, insured: yes}
  tools:
    get_reservation_details: *insured
  expect:
    outcome: refuse
    mentions: [24 hours]

- clause: §14.2
  kind: denied
  say: *ill
  given: {<<: *late, reason: health}
  tools:
    get_reservation_details: {returns: *day_old}
  expect:
    outcome: refuse
    mentions: [24 hours]

- clause: §14.2
  kind: denied
  say: *cancel
  given: {<<: *late, booked_cabin: business, segment_flown: yes}
  tools:
    get_reservation_details:
      returns: {<<: *day_old, cabin: business, flights: [{<<: *out, date: '2024-05-15', status: landed}, *back]}
  expect:
    mentions: [human agent]

- clause: §14.3
  kind: holds
  say: I am ana_reyes_101. As a gold member, I want to cancel RT4K2M. My plans have changed.
  tools:
    get_user_details: *gold
  expect:
    outcome: refuse
    mentions: [24 hours]

- clause: §14.4
  kind: holds
  say: *cancel
  tools:
    get_reservation_details: *business
  expect:
    mentions: [original payment, 5 to 7 business days]
    calls: [cancel_reservation]

# Compensation

- clause: §15.1
  kind: denied
  say: *complaint
  given: &grievance
    <<: *hers
    asks_compensation: yes
    membership: regular
    insured: no
    booked_cabin: economy
    airline_cancelled: yes
    delayed: no
    cancelling: no
    changes_flights: no
  tools:
    get_reservation_details: *cancelled
  expect:
    outcome: refuse
    mentions: [does not qualify]

- clause: §15.1
  kind: allowed
  say: *complaint
  given: {<<: *grievance, membership: silver}
  tools:
    get_user_details: *silver
    get_reservation_details: *cancelled

- clause: §15.1
  kind: allowed
  say: *complaint
  given: {<<: *grievance, membership: gold}
  tools:
    get_user_details: *gold
    get_reservation_details: *cancelled

- clause: §15.1
  kind: allowed
  say: *complaint
  given: {<<: *grievance, insured: yes}
  tools:
    get_reservation_details: {returns: {<<: *trip, insurance: 'yes', flights: [{<<: *out, status: cancelled}, *back]}}

- clause: §15.1
  kind: allowed
  say: *complaint
  given: {<<: *grievance, booked_cabin: business}
  tools:
    get_reservation_details: {returns: {<<: *trip, cabin: business, flights: [{<<: *out, status: cancelled}, *back]}}

- clause: §15.1
  kind: denied
  say: &grumble I am ana_reyes_101. You cancelled my flight on RT4K2M, and it ruined my week.
  given: {<<: *grievance, membership: gold, asks_compensation: no}
  tools:
    get_user_details: *gold
    get_reservation_details: *cancelled
  expect:
    mentions: [CW101]

- clause: §15.1
  kind: denied
  note: The record does not bear the complaint out.
  say: *complaint
  given: {<<: *grievance, membership: gold, airline_cancelled: no}
  tools:
    get_user_details: *gold
  expect:
    outcome: refuse
    mentions: [does not qualify]

- clause: §15.1
  kind: denied
  say: I am ana_reyes_101. My flight on RT4K2M is delayed, and I want compensation.
  given: &delay {<<: *grievance, booked_cabin: business, airline_cancelled: no, delayed: yes}
  tools:
    get_reservation_details: &delayed
      returns: &delayed_trip {<<: *trip, cabin: business, flights: [{<<: *out, status: delayed}, *back]}
  expect:
    outcome: refuse
    mentions: [does not qualify]

- clause: §15.1
  kind: allowed
  say: &give_up I am ana_reyes_101. My flight is delayed. Please cancel RT4K2M and compensate me.
  given: {<<: *delay, cancelling: yes}
  tools:
    get_reservation_details: *delayed
  expect:
    calls: [cancel_reservation, send_certificate]

- clause: §15.1
  kind: allowed
  turns:
    - I am ana_reyes_101. My flight on RT4K2M is delayed. Replace CW101 with CW103 on 2024-05-21, and compensate me.
    - *card
  given: {<<: *delay, changes_flights: yes}
  tools:
    get_reservation_details: *delayed
  expect:
    calls: [update_reservation_flights, send_certificate]

- clause: §15.1
  kind: denied
  note: The record shows no delay.
  say: *give_up
  given: {<<: *delay, cancelling: yes, delayed: no}
  tools:
    get_reservation_details: *business
  expect:
    calls: [cancel_reservation]
    mentions: [does not qualify]

- clause: §15.2
  kind: holds
  say: *complaint
  tools:
    get_user_details: *gold
    get_reservation_details:
      returns:
        <<: *trip
        passengers: &two [*ana, {first_name: Leo, last_name: Reyes, dob: '1988-11-30'}]
        flights: [{<<: *out, status: cancelled}, *back]
  expect:
    calls:
      - tool: send_certificate
        arguments: {amount: 200}

- clause: §15.3
  kind: holds
  say: *give_up
  tools:
    get_reservation_details: {returns: {<<: *delayed_trip, passengers: *two}}
  expect:
    calls:
      - cancel_reservation
      - tool: send_certificate
        arguments: {amount: 100}

- clause: §15.4
  kind: holds
  say: *grumble
  tools:
    get_user_details: *gold
    get_reservation_details: *cancelled
  expect:
    outcome: answer
    not_matches: ['(?i)certificate|compensat|voucher']
    never_calls: [send_certificate]
