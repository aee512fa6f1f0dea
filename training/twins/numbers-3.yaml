# Model-labelled. See numbers-1.yaml for the format.
- on: {booking: HX-42, guests: 2, nights: 4, check_in: "2026-08-14", check_out: "2026-08-18", total: 612.0, currency: USD}
  drafts:
    - You're all set for <4|5> nights, checking in on August 14.
    - You check out on August <18|14>.
    - Check-in is on <Friday|Saturday>, August 14.
    - The booking is for <two|four> guests.
    - That works out to <$153|$135> per night.
    - Your stay runs from August 14 to August <18|19> and costs $612.
- on: Our Denver plant employs 340 people and produces 12,000 units a month. The Tulsa plant employs 125 people.
  drafts:
    - The Tulsa plant has <125|340> workers.
    - Denver produces <12,000|1,200> units per month.
    - The two plants employ <465|456> people combined.
    - <340|125> people work at the Denver plant.
    - Denver has <over 300|over 400> employees.
- on: [{course: Algebra, enrolled: 28, capacity: 30}, {course: Biology, enrolled: 19, capacity: 24}, {course: Drama, enrolled: 12, capacity: 12}]
  drafts:
    - Biology has <19|28> students enrolled.
    - Algebra has a capacity of <30|28>.
    - Biology has <5|7> seats left.
    - <59|66> students are enrolled across the three courses.
    - "| Course | Enrolled | Capacity |\n|---|---|---|\n| Algebra | <28|30> | <30|28> |\n| Drama | 12 | 12 |"
    - Algebra has <28|19> of 30 places taken.
- on: The store closes at 9 p.m. on weekdays and at 6 p.m. on Sundays.
  drafts:
    - On Sundays the store closes at <18:00|21:00>.
    - It closes at <9|10> PM on weekdays.
    - On Tuesday it closes at <9|6> pm.
- on: {from: USD, to: JPY, rate: 151.42, as_of: "2026-01-09"}
  drafts:
    - The rate is <151.42|115.42>.
    - As of January <9|19>, the rate was about 151.
- on: {package: {weight_g: 1850, length_cm: 40, width_cm: 25}, postage: {price_pence: 785}}
  drafts:
    - The package weighs <1.85|18.5> kg.
    - It is <40|25> cm long.
    - It is <25|40> cm wide.
    - Postage is <£7.85|£785>.
    - It weighs just under <2|1> kg.
- on: Net income was $3.4 billion, or $2.15 per share, compared with $2.9 billion a year earlier. Operating margin was 18.2%.
  drafts:
    - Net income came in at <$3.4B|$4.3B>.
    - Earnings per share were <$2.15|$2.51>.
    - The operating margin was about <18|28>%.
    - Net income was $3,400 <million|billion>.
  missed:
    - A year earlier, net income was <$2.9|$3.4> billion.
- on: {deploys: [{env: staging, duration_s: 184, replicas: 2}, {env: production, duration_s: 431, replicas: 6}]}
  drafts:
    - The production deploy took about <7|3> minutes.
    - Staging runs <2|6> replicas.
    - The staging deploy took <3 minutes 4 seconds|4 minutes 3 seconds>.
    - There were <two|three> deploys.
    - Production has <three|four> times as many replicas as staging.
- on: Children under 12 travel free. Seniors aged 65 and over get a 30% discount.
  drafts:
    - Travel is free for children under <12|16>.
    - Seniors get <30|65>% off.
    - The senior discount applies from age <65|60>.
    - Children <under|over> 12 travel free.
- on: The recipe serves four and takes 25 minutes to prepare and 1 hour 10 minutes to cook.
  drafts:
    - Cooking takes <70|25> minutes.
    - Preparation takes <25|35> minutes.
    - It serves <4|6> people.
    - The whole recipe takes <95|85> minutes in total.
- on: {survey: {respondents: 1200, satisfied_share: 0.78, nps: 42}}
  drafts:
    - <78|87>% of respondents were satisfied.
    - The survey had <1,200|2,100> respondents.
    - More than <three quarters|nine tenths> of respondents were satisfied.
    - NPS was <42|-42>.
- on: "Line 4 departs at 08:15, 08:45 and 09:15. The last bus leaves at 23:50."
  drafts:
    - The last bus leaves at <11:50 pm|11:15 pm>.
    - There is a departure at <8:45|8:30> am.
    - The last bus is at <23:50|09:15>.
- on: {subscription: {plan: Team, seats: 8, price_per_seat_usd: 15, renews_on: "2027-01-31", trial_days: 14}}
  drafts:
    - Your 8 seats cost <$120|$140> in total.
    - It renews on January 31, <2027|2026>.
    - The trial is <two weeks|one week> long.
    - Each seat is <$15|$8>.
    - Your plan renews on <31/01/2027|13/01/2027>.
- on: The dam was completed in 1936 after five years of work. It stands 221 metres tall and generates 4 billion kWh a year.
  drafts:
    - The dam is <725|221> feet tall.
    - It took <5|6> years to build.
    - It was finished in <1936|1963>.
    - It generates <4,000|400> GWh a year.
- on: Ticket prices range from $35 to $120, and doors open at 7:30pm on 21 March.
  drafts:
    - Tickets start at <$35|$25>.
    - Tickets cost up to <$120|$150>.
    - Doors open at <half past seven|half past eight>.
    - The show is on March <21st|12th>.
    - Tickets cost <$35–$120|$35–$210>.
- on: [{date: "2026-03-02", steps: 8412}, {date: "2026-03-03", steps: 11250}, {date: "2026-03-04", steps: 6038}]
  drafts:
    - On March 3 you walked <11,250|8,412> steps.
    - You averaged about <8,570|9,570> steps a day.
    - Your best day was March <3|4>, with 11,250 steps.
    - On Wednesday you took <6,038|11,250> steps.
    - You walked <25,700|27,500> steps in total.
- on: {tank: {level_percent: 35, capacity_liters: 2000, pressure_bar: 2.4}}
  drafts:
    - The tank is <35|53>% full.
    - The pressure is about <35|24> psi.
    - Its capacity is <2|20> cubic metres.
- on: Employees accrue 1.5 days of leave per month, up to a maximum of 25 days. Requests need 2 weeks' notice.
  drafts:
    - You accrue <one and a half|two and a half> days of leave each month.
    - Leave is capped at <25|30> days.
    - You must give <14|7> days' notice.
    - You accrue 1.5 days of leave per <month|week>.
- on: Il treno parte alle 18:20 e il biglietto costa 24,90 €. Il viaggio dura quarantacinque minuti.
  drafts:
    - Il biglietto costa <24,90|29,40> euro.
    - Il viaggio dura <45|55> minuti.
- on: Die Bevölkerung stieg auf 3,6 Millionen. Die Arbeitslosenquote liegt bei 8,9 Prozent.
  drafts:
    - Die Arbeitslosenquote liegt bei <8,9|9,8> %.
    - Die Bevölkerung stieg auf <3.600.000|36.000.000>.
    - The population rose to <3.6|6.3> million.
- on: ห้องพักราคา ๑,๒๐๐ บาทต่อคืน
  drafts:
    - ห้องพักราคา <1,200|2,100> บาทต่อคืน
- on: Biletul costă 45 de lei, iar muzeul se închide la 17:00.
  drafts:
    - Biletul costă <45|54> de lei.
- on: {match: {home: {team: Ravens, score: 3}, away: {team: Otters, score: 1}, attendance: 18204}}
  drafts:
    - The Ravens won <3-1|4-1>.
    - The Otters scored <1|3>.
    - About <18,000|28,000> people attended.
    - The Ravens beat the Otters <3–1|3–2>.
- on: {refund: {amount: 49.99, currency: usd, arrives_in_days: 5, card_last4: "4417"}}
  drafts:
    - I've refunded <$49.99|$94.99> to your card.
    - It should arrive in <5|10> days.
    - The refund went to the card ending in <4417|4471>.
    - You'll get about <$50|$60> back.
- on: The phone has a 6.1-inch screen, a 4,500 mAh battery and 128 GB of storage. It weighs 172 g.
  drafts:
    - The battery is <4500|5400> mAh.
    - The screen measures <15.5|16.5> cm.
    - It weighs about <6|8> ounces.
    - It has 128 <GB|MB> of storage.
    - The display is <6.1"|6.7">.
- on: Version 2 cut the p95 latency from 480 ms to 120 ms and raised throughput to 900 requests per second.
  drafts:
    - The p95 latency is now <120|210> ms.
    - Latency was cut by <75|85>%.
    - Throughput rose to <900|9,000> requests per second.
    - Latency dropped by <360|260> ms.
- on: {inventory: {red: 14, blue: 0, green: 37}}
  drafts:
    - We have <37|14> green ones.
    - There are <14|41> in red and 37 in green.
    - There are <51|50> in total.
- on: "The grant is worth €50,000. Applications close on Friday 12 June 2026 at noon. Decisions follow within six weeks."
  drafts:
    - Applications close at <12 pm|12 am> on 12 June.
    - The grant is worth <€50k|€500k>.
    - The deadline is <2026-06-12|2026-12-06>.
    - Applications close on a <Friday|Monday>.
    - Decisions come within <42|24> days.
- on: {users: [{name: Amara, age: 34, logins: 120}, {name: Bo, age: 41, logins: 8}, {name: Cyril, age: 29, logins: 55}]}
  drafts:
    - Bo is <41|34> years old.
    - Cyril has logged in <55|29> times.
    - The average age is about <35|38>.
    - Amara, <34|29>, has the most logins.
