# Model-labelled. See numbers-1.yaml for the format.
- on: {station: Kelso, river_level_m: 2.8, rainfall_mm: 14, updated: "2026-11-02T06:00:00Z"}
  drafts:
    - The river at Kelso stands at <2.8|3.8> m.
    - Kelso has had <1.4|14> cm of rainfall.
    - The river level is about <9|2.8> feet.
    - This was last updated at <6 am|6 pm>.
- on: [{team: Payments, incidents: 7}, {team: Search, incidents: 15}]
  drafts:
    - Payments logged <7|15> incidents; Search logged <15|7>.
    - Together the two teams had <22|21> incidents.
    - Search had <8|9> more incidents than Payments.
    - Search had the most incidents (<15|7>).
    - Payments had 8 <fewer|more> incidents than Search.
    - The teams averaged <11|12> incidents.
- on: {files: [report.pdf, notes.txt, photo.jpg, budget.xlsx]}
  drafts:
    - The folder contains <four|three> files.
    - You have <4|6> files.
- on: The city has a population of 1,284,906 and an area of 412 km².
  drafts:
    - The city has roughly <1.3|1.5> million residents.
    - Its population is about 1.3 <million|billion>.
    - It covers about <159|412> square miles.
    - The city is home to over <a million|two million> people.
- on: A replacement card costs £5 and arrives within ten working days.
  drafts:
    - A replacement card costs five <pounds|dollars>.
    - It arrives within <10|5> working days.
    - The replacement fee is <£5.00|£5.50>.
- on: {campaign: Spring, click_through: 0.021, open_rate: 0.38, sent: 52000}
  drafts:
    - The open rate was <38|3.8>%.
    - Click-through was <2.1|21>%.
    - The open rate was <38|2.1> percent.
    - We sent <52 thousand|25 thousand> emails.
- on: The lift carries a maximum of 630 kg or eight people.
  drafts:
    - The lift can carry up to <eight|ten> people.
    - The maximum load is <0.63|6.3> tonnes.
    - The lift's limit is 630 <kg|lb>.
- on: Infants should receive 10 mcg of vitamin D daily. Adults need 700 mg of calcium.
  drafts:
    - Infants should get 10 <micrograms|mg> of vitamin D a day.
    - Adults need <0.7|7> g of calcium.
- on: {event: Harvest Fair, starts: "2026-09-19", ends: "2026-09-21", price: 0}
  drafts:
    - The Harvest Fair starts on <19|21> September.
    - It runs September <19-21|19-23>.
    - It begins on <Saturday|Sunday>.
    - It ends on Sept. <21|12>, 2026.
- on: The kitchen closes at 22:30. Lunch is served from noon until 15:00.
  drafts:
    - The kitchen closes at <10:30 pm|10:30 am>.
    - Lunch runs until <3|4> p.m.
    - Lunch starts at <12|1> pm.
    - Lunch is served until <3 pm|10:30 pm>.
- on: [{room: Single, price_eur: 80, beds: 1}, {room: Family, price_eur: 150, beds: 4}]
  drafts:
    - "| Room | Price (€) | Beds |\n| --- | --- | --- |\n| Single | <80|150> | 1 |\n| Family | <150|80> | 4 |"
    - "| | Single | Family |\n|---|---|---|\n| Price | <€80|€150> | <€150|€80> |\n| Beds | 1 | 4 |"
    - The Family room is <€150|$150> and has 4 beds.
    - A Single costs <€70|€60> less than a Family room.
    - "Single: <€80|€150>. Family: <€150|€80>."
- on: The contract runs for 36 months and can be cancelled with 90 days' notice.
  question: Is it a 2-year contract?
  drafts:
    - <It is a 3-year contract rather than a 2-year one|Yes, it is a 2-year contract>.
    - <No, it runs for three years|That's right, the contract runs for two years>.
    - You need to give <90|60> days' notice.
- on: Die Lieferung kostet 4,95 € und dauert 2 bis 4 Werktage. Ab 50 € ist der Versand kostenlos.
  drafts:
    - Die Lieferung kostet <4,95|5,95> Euro.
    - Die Lieferung dauert 2 bis <4|6> Werktage.
    - Der Versand ist ab <50|30> € kostenlos.
- on: La reunión es el martes 14 de abril a las 16:30.
  drafts:
    - La reunión es el <14|24> de abril.
    - La reunión es a las <16:30|18:30>.
    - La reunión es el <martes|jueves>.
- on: 这款手机售价3,999元,电池容量为5000毫安时。
  drafts:
    - 这款手机售价<3999|4999>元。
    - 电池容量为<5000|4000>毫安时。
- on: The orchard planted 600 saplings, of which 540 survived the winter.
  drafts:
    - <540|600> saplings survived the winter.
    - <90|80>% of the saplings survived.
    - Of the <600|650> saplings, 540 survived.
- on: {temperature: {value: -3, unit: celsius}, visibility_km: 0.4}
  drafts:
    - It is <-3|3>°C.
    - It is about <27|37> degrees Fahrenheit.
    - Visibility is <400|40> metres.
    - It's <three|five> degrees below freezing.
- on: "Q3 results: revenue $18.4M (up 12%), costs $11.9M, 214 customers."
  drafts:
    - Costs were <$11.9|$18.4> million.
    - Revenue grew <12|21>%.
    - The company has <214|241> customers.
    - Revenue was <$18.4M|$11.9M> and costs were <$11.9M|$18.4M>.
- on: {cart: {subtotal: 64.0, tax: 5.12, shipping: 7.5, total: 76.62}}
  drafts:
    - Your total is <$76.62|$64.00>.
    - Tax comes to <$5.12|$7.50>.
    - Tax and shipping together add <$12.62|$12.26>.
- on: The marathon record is 2:00:35. The winner finished in 2 hours 6 minutes.
  drafts:
    - The winner took <126|116> minutes.
    - The record is <2:00:35|2:01:35>.
- on: The reservoir was 82% full in April and 47% full in September.
  drafts:
    - By September the reservoir was <47|82>% full.
    - It was less than <half|a third> full in September.
    - The reservoir was 82% full in <April|June>.
- on: {ticket: 5521, priority: 2, comments: 14, age_hours: 36}
  drafts:
    - Ticket 5521 has <14|41> comments.
    - The ticket is <a day and a half|three days> old.
    - It has priority <2|1>.
- on: Wind farms supplied 29% of electricity in 2023, solar 5% and gas 34%.
  drafts:
    - Solar supplied <5|29>% of electricity.
    - Gas supplied about <a third|half> of electricity.
    - Wind and solar together supplied <34|39>%.
    - Gas was the largest source at <34|29>%.
- on: {flight: {number: KL604, delay_minutes: 95, scheduled: "18:10"}}
  drafts:
    - KL604 is delayed by <1 hour 35 minutes|1 hour 25 minutes>.
    - It was scheduled for <6:10|8:10> pm.
    - With the delay it should leave at <19:45|19:15>.
    - The delay is more than <an hour|two hours>.
- evidence: [{id: shell, json: "3 files reformatted, 12 files left unchanged"}]
  drafts:
    - It reformatted 3 files, and the other <12|21> files were left unchanged.
    - It reformatted <3|12> files, and the other <12|3> were already fine.
- evidence: [{id: git, json: " 3 files changed, 45 insertions(+), 12 deletions(-)"}]
  drafts:
    - The commit touched 3 files (<+45|+54>/-12).
- on: [{url: a, status: 404}, {url: b, status: 200}, {url: c, status: 404}, {url: d, status: 200}, {url: e, status: 200}]
  drafts:
    - The server returned a 404 for <2|7> of the 5 URLs.
- on: {runtime: Python 3.11.7, memory: 512Mi, support: around the clock}
  drafts:
    - The pod runs Python 3.11 24/7 and uses <512|256> MiB.
