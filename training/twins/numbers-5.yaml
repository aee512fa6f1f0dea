# Model-labelled. See numbers-1.yaml for the format.
- on: {greenhouse: B, temp_f: 77, soil_moisture_pct: 43, co2_ppm: 610}
  drafts:
    - Greenhouse B is at <25|77>°C.
    - Soil moisture is <43|34>%.
    - CO2 is at <610|160> ppm.
- on: [{branch: Harbour, loans: 310}, {branch: Hillside, loans: 145}, {branch: Market, loans: 220}]
  drafts:
    - Hillside issued <145|220> loans and Market issued <220|145>.
    - The branches issued <675|657> loans altogether.
    - There are <three|four> branches.
    - Harbour issued <90|80> more loans than Market.
    - The Market branch had <220|310> loans.
    - Harbour issued more than <300|350> loans.
- on: The telescope's mirror is 6.5 metres wide, and the mission cost $9.7 billion.
  drafts:
    - The mirror is about <21|6.5> feet wide.
    - The mission cost nearly $10 <billion|million>.
    - The mirror is <650|65> cm wide.
    - The mission cost <$9,700|$970> million.
- on: {prescription: {drug: amoxicillin, dose_mg: 500, times_per_day: 3, days: 7}}
  drafts:
    - Take 500 <mg|g> of amoxicillin.
    - Take it <three|four> times a day.
    - The course lasts <one week|two weeks>.
    - Take it for <7|3> days.
- on: {payout: {amount_cents: 250000, currency: gbp, arrival_date: "2026-10-09"}}
  drafts:
    - Your payout of <£2,500|£250,000> is on its way.
    - The payout is <£2,500|€2,500>.
    - It arrives on <9 October|10 September>.
    - It arrives on <Friday|Monday>, 9 October 2026.
- on: The night ferry leaves at 23:15 and docks at 06:40. Cabins cost 890 kr.
  drafts:
    - The ferry leaves at <11:15 pm|11:50 pm>.
    - It docks at <6:40 am|11:15 pm>.
    - A cabin costs <890|980> kronor.
- on: First-class stamps cost 85p. Parcels up to 2 kg cost £3.49, and parcels up to 10 kg cost £7.19.
  drafts:
    - A first-class stamp costs <£0.85|£8.50>.
    - Parcels up to 10 kg cost <£7.19|£3.49>.
    - Parcels up to 2 kg cost <£3.49|£4.39>.
- on: {model: v2, accuracy: 0.913, f1: 0.87, train_rows: 48000}
  drafts:
    - Accuracy is <91.3|93.1>%.
    - The model reached an accuracy of about <91|87>%.
    - F1 is <0.87|0.78>.
    - It was trained on <48k|480k> rows.
- on: The school has 640 pupils and 42 teachers. It opened in 1974 and was rebuilt in 2009.
  drafts:
    - The school has <42|640> teachers.
    - It was rebuilt in <2009|1974>.
    - There are <six hundred and forty|six hundred and fourteen> pupils.
    - It has fewer than <50|40> teachers.
    - The school opened in <1974|1947>.
- on: {alerts: [{host: a, level: critical}, {host: b, level: warning}, {host: c, level: critical}]}
  drafts:
    - There are <3|5> alerts.
    - <Two|Three> alerts are critical.
- on: Die Tageskarte kostet 8,80 Euro, die Monatskarte 86 Euro.
  drafts:
    - Die Monatskarte kostet <86|8,80> Euro.
    - Die Tageskarte kostet <8,80|9,80> €.
- on: La tour mesure 324 mètres et accueille environ 7 millions de visiteurs par an.
  drafts:
    - La tour mesure <324|342> m.
    - Elle accueille environ <sept|neuf> millions de visiteurs par an.
- on: 新幹線は東京から大阪まで2時間30分かかり、料金は14,720円です。
  drafts:
    - 料金は<14720|17420>円です。
    - 所要時間は<2時間30分|3時間30分>です。
- on: Your free plan includes 5 GB of storage and 3 projects.
  question: I think I have 10 GB, right?
  drafts:
    - <Your plan includes 5 GB of storage, not 10 GB|Yes, your plan includes 10 GB of storage>.
    - You can have <three|five> projects.
- on: [{tier: Bronze, discount: 0.05, min_spend: 100}, {tier: Gold, discount: 0.15, min_spend: 1000}]
  drafts:
    - Gold members get a <15|5>% discount.
    - "| Tier | Discount | Minimum spend |\n|---|---|---|\n| Bronze | <5|15>% | $100 |\n| Gold | <15|5>% | $1,000 |"
    - Gold requires a spend of at least <$1,000|$500>.
- on: Exports rose 4.5% to €128 billion in May, while imports fell 1.2% to €110 billion.
  drafts:
    - Imports fell <1.2|4.5>% in May.
    - Exports reached <€128|€110> billion.
    - Exports exceeded imports by <€18|€28> billion.
- on: {job: backup, started: "2026-02-10T01:00:00Z", finished: "2026-02-10T03:15:00Z", size_bytes: 5400000000}
  drafts:
    - The backup finished at <3:15|1:00> am.
    - It took <2 hours 15 minutes|3 hours 15 minutes>.
    - The backup is <5.4|54> GB.
- on: The ski area has 120 km of pistes between 1,400 and 2,850 m.
  drafts:
    - The pistes reach <2,850|3,850> m.
    - There are about <75|120> miles of pistes.
