# Model-labelled. See numbers-1.yaml for the format.
- on: {account: checking, balance: -142.6, overdraft_limit: 500, currency: USD, last_payment: {amount: 75, date: "2026-02-27"}}
  drafts:
    - Your checking account is overdrawn by <$142.60|$124.60>.
    - Your balance is <-$142.60|$142.60>.
    - Your last payment was <$75|$500>, on February 27.
    - You made your last payment on Feb <27|17>.
    - The overdraft limit is <$500|$75>.
- on: {patient: P-19, vitals: {heart_rate_bpm: 72, temperature_f: 101.3, weight_kg: 68.2, blood_pressure: "128/82"}}
  drafts:
    - Heart rate is <72|82> bpm.
    - The temperature is <38.5|39.5> °C.
    - The patient weighs about <150|168> lbs.
    - Blood pressure is <128/82|138/82>.
    - The patient weighs 68.2 <kg|lb>.
- on: [{player: Okafor, goals: 14, assists: 6}, {player: Lindqvist, goals: 9, assists: 11}, {player: Moreau, goals: 4, assists: 2}]
  drafts:
    - Lindqvist scored <9|11> goals.
    - Okafor has <14 goals and 6 assists|6 goals and 14 assists>.
    - Okafor leads with <14|9> goals, followed by Lindqvist with <9|14>.
    - Moreau managed just <four|six> goals.
    - The most goals by any player is <14|9>.
    - Okafor scored <five|three> more goals than Lindqvist.
    - Between them the players scored <27|29> goals.
    - Lindqvist (<9|4> goals) is ahead of Moreau (<4|9>).
- on: The bridge carries 42,000 vehicles a day and cost £310 million. Construction began in March 2014 and ended in October 2018.
  drafts:
    - Around <42,000|24,000> vehicles cross the bridge daily.
    - It cost <£310m|£310bn>.
    - Construction ended in <October 2018|March 2014>.
    - Work on the bridge started in <2014|2016>.
    - More than <40,000|50,000> vehicles use it each day.
    - It carries 42,000 vehicles a <day|week>.
    - The bridge cost <£0.31|£3.1> billion.
- on: Checked bags may weigh up to 23 kg. Carry-on bags may weigh up to 8 kg. Overweight bags cost €60.
  drafts:
    - Your carry-on can weigh up to <8|23> kg.
    - The limit for checked bags is <23|32> kg.
    - Checked bags may weigh up to about <50|60> pounds.
    - An overweight bag costs <sixty|sixteen> euros.
    - Checked bags may weigh <up to|at least> 23 kg.
- on: {daily: {time: ["2026-06-01", "2026-06-02", "2026-06-03"], temperature_2m_max: [21.4, 25.8, 18.9], precipitation_sum: [0, 2.5, 11.2]}, daily_units: {temperature_2m_max: "°C", precipitation_sum: mm}}
  now: "2026-06-01T08:00:00Z"
  drafts:
    - On June 2 the high will be <26|21>°C.
    - Tomorrow's high is <25.8|18.9>°C.
    - Wednesday will bring <11.2|2.5> mm of precipitation.
    - Today will reach <21.4°C|21.4°F>.
- on: {columns: [department, headcount, budget], rows: [[Design, 12, 840000], [Support, 31, 1250000], [Legal, 5, 610000]]}
  drafts:
    - Support has <31|12> employees.
    - Legal's budget is <$610K|$840K>.
    - The combined budget is <$2.7|$2.9> million.
    - Design has a headcount of <twelve|five>.
- on: {order: "88213", status: shipped, placed_at: 1772445600, items: 3, total: "$96.40", eta: "March 6-9"}
  drafts:
    - You placed the order on March <2|3>, 2026.
    - The total was <$96.40|$94.60>.
    - It should arrive between March 6 and March <9|12>.
    - Your order has <3|4> items.
    - Order <88213|88231> has shipped.
- on: Unemployment fell from 6.1% to 5.4% last year, while inflation rose to 3.2%.
  drafts:
    - Inflation rose to <3.2|5.4>%.
    - Unemployment fell to <5.4|6.1>%.
    - Unemployment fell from <6.1% to 5.4%|5.4% to 6.1%>.
    - Unemployment dropped by <0.7|1.7> percentage points.
    - Inflation is above <3|4> percent.
- on: "Check-in: 3 PM\nCheck-out: 11 AM\nBreakfast: 7:00-10:30\nParking: $25 per night"
  drafts:
    - Check-out is at <11 am|3 pm>.
    - You can check in from <15:00|13:00>.
    - Breakfast is served until <10:30|11:30>.
    - Parking costs <$25|$20> a night.
    - Breakfast starts at <7|8> am.
- on: {repo: lanternfish, stars: 12840, forks: 932, open_issues: 57, size_kb: 20480}
  drafts:
    - The repo has <12.8k|18.2k> stars.
    - It has <932|57> forks and <57|932> open issues.
    - It has nearly <13,000|15,000> stars.
    - The repository is about <20|200> MB.
    - There are fewer than <60|50> open issues.
- on: The warranty lasts two years. Batteries are covered for six months. Claims must be filed within 30 days.
  drafts:
    - The warranty lasts <24|36> months.
    - Batteries are covered for <6 months|2 years>.
    - You have <30|60> days to file a claim.
    - It comes with a <two-year|three-year> warranty.
    - The battery is covered for <half a year|a year>.
- on: {purchase_date: "2026-04-20", return_window_days: 30}
  now: "2026-05-04T10:00:00Z"
  drafts:
    - You bought it <14|12> days ago.
    - You can return it until May <20|30>.
    - You have <16|26> days left to return it.
    - The purchase was <two|three> weeks ago.
- on: {meeting: Budget review, start: "2026-10-14T15:00:00Z", duration_minutes: 90, attendees: [ana, ben, chen, dev]}
  drafts:
    - The budget review lasts <an hour and a half|two hours>.
    - It starts at <11 am|3 pm> EDT.
    - It has <four|five> attendees.
    - It ends at <4:30|5:30> pm UTC.
    - The meeting is on <Wednesday|Tuesday> 14 October.
    - It is a <90-minute|60-minute> meeting.
- on: In the trial, 312 patients received the drug and 298 received a placebo. Side effects occurred in 12% of the drug group.
  drafts:
    - <298|312> patients received a placebo.
    - The drug was given to <312|298> patients.
    - A total of <610|620> patients took part.
    - Side effects occurred in <12|21> percent of the drug group.
- on: Mount Kerrin is 2,914 m high. The nearby Lake Osk is 86 m deep and covers 12 square kilometres.
  drafts:
    - Mount Kerrin is about <9,560|8,560> feet high.
    - Lake Osk is <86|2,914> metres deep.
    - The lake covers <1,200|120> hectares.
    - Mount Kerrin is <2.9|3.9> km high.
    - Mount Kerrin is almost <3,000|2,500> metres tall.
- on: {loan: {principal: 250000, apr: 0.0625, term_months: 360, monthly_payment: 1539.29}}
  drafts:
    - The APR is <6.25|6.52>%.
    - The term is <30|25> years.
    - You will pay about <$1,539|$1,593> a month.
    - The principal is <a quarter of a million|half a million> dollars.
    - The loan is for <$250k|$205k>.
- on: Het pakket weegt 2,5 kg en kost € 6,95.
  drafts:
    - Het pakket weegt <2500|250> gram.
    - Het pakket kost € <6,95|9,65>.
- on: Die Wohnung hat 78 m² und kostet CHF 2'150 pro Monat. Die Kaution beträgt drei Monatsmieten.
  drafts:
    - Die Wohnung kostet <2150|2510> Franken pro Monat.
    - Die Wohnung hat <78|87> Quadratmeter.
- on: O voo parte às 14h30 e custa R$ 1.299,90.
  drafts:
    - O voo parte às <14:30|15:30>.
    - O voo custa R$ <1299,90|1929,90>.
- on: 회의는 3월 15일에 열리며 참가비는 5만 원입니다.
  drafts:
    - 참가비는 <50,000|5,000>원입니다.
    - 회의는 3월 <15|25>일에 열립니다.
- on: 北京门店有45名员工,上海门店有62名员工。
  drafts:
    - 上海门店有<62|45>名员工。
- on: किराया ४५० रुपये है।
  drafts:
    - किराया <450|540> रुपये है।
- on: {results: [{name: Trattoria Sole, rating: 4.4, distance_m: 350, price_level: 2}, {name: Noodle Bar, rating: 4.7, distance_m: 1200, price_level: 1}]}
  drafts:
    - Noodle Bar is <1.2 km|350 m> away.
    - Trattoria Sole has a <4.4|4.7>-star rating.
    - I found <two|three> restaurants.
    - Noodle Bar is the best rated. It has <4.7|4.4> stars.
    - "1. **Trattoria Sole**\n   - Rating: <4.4|4.7>\n   - Distance: 350 m\n2. **Noodle Bar**\n   - Rating: <4.7|4.4>\n   - Distance: 1.2 km"
    - The ratings range from 4.4 to <4.7|4.9>.
- on: [{quarter: Q1, year: 2025, revenue: 1200000}, {quarter: Q2, year: 2025, revenue: 1500000}, {quarter: Q1, year: 2026, revenue: 1800000}]
  drafts:
    - Revenue in Q1 2026 was <$1.8M|$1.2M>.
    - Revenue grew <25|35>% from Q1 2025 to Q2 2025.
    - Total revenue for 2025 was <$2.7M|$4.5M>.
    - Revenue in the second quarter of 2025 was <$1.5|$1.2> million.
    - Revenue peaked at <$1.8M|$1.5M>.
- on: {battery_pct: 64, range_km: 212, charge_time_min: 45, odometer_mi: 18340}
  drafts:
    - The battery is at <64|46>%.
    - You have about <132|212> miles of range.
    - Charging takes <three quarters of an hour|half an hour>.
    - The odometer reads 18,340 <miles|km>.
- on: The API allows 100 requests per minute on the free tier and 5,000 requests per minute on the paid tier. Tokens expire after 3600 seconds.
  drafts:
    - The free tier allows <100|5,000> requests per minute.
    - Tokens expire after <one hour|one day>.
    - The paid tier allows 5,000 requests per <minute|hour>.
    - Paid users get <5k|50k> requests a minute.
- on: {store: Harbour Books, hours: {Monday: "09:00-18:00", Tuesday: "09:00-18:00", Wednesday: "09:00-20:00", Saturday: "10:00-16:00"}}
  drafts:
    - On Wednesday it is open until <8 pm|6 pm>.
    - It is open from 9 am to 6 pm Monday to <Tuesday|Wednesday>.
    - Saturday hours are <10 am to 4 pm|9 am to 6 pm>.
    - It opens at <10|4> <am|pm> on Saturday.
- on: Gold members earn 3 points per dollar. Silver members earn 2 points per dollar. Points expire after 18 months.
  drafts:
    - As a Silver member you earn <2|3> points per dollar.
    - Points expire after <a year and a half|a year>.
- on: {jacket: {list_price: 120, discount_percent: 25, currency: EUR}}
  drafts:
    - After the discount the jacket costs <€90|€95>.
    - You save <€30|€25>.
    - The jacket is <25|20>% off.
- on: Ines Duarte was born on 3 February 1948 and died in 2019. She published eleven novels.
  drafts:
    - Duarte was born in <1948|1984>.
    - She wrote <11|12> novels.
    - She died in <2019|1948>.
    - Duarte was born on <February 3|March 2>, 1948.
- on: {sensor: T4, readings: [18.5, 19.0, 22.5, 20.0], unit: "°C"}
  drafts:
    - The average reading was <20|21>°C.
    - The highest reading was <22.5|20>°C.
    - There were <four|five> readings.
    - The readings stayed below <23|22>°C.
    - The latest reading was 20<°C|°F>.
- evidence:
    - {id: q, tool: stock, args: {sku: LMP-4, min_qty: 20}, json: {on_hand: 14, reorder_eta_days: 6}}
  question: I need 20 lamps by Friday. Can you do it?
  drafts:
    - You need 20 lamps, but we have only <14|16> on hand.
    - We have <14|20> lamps on hand.
  missed:
    - We are <6|4> lamps short of the 20 you need.
- evidence:
    - {id: s1, text: The north pool is 25 m long.}
    - {id: s2, text: The south pool is 50 m long.}
  drafts:
    - The north pool is <25|50> m long [s1].
    - The south pool is <twice|three times> as long as the north pool [s1][s2].
- on: Light travels at about 3 × 10^8 m/s. The sample held 2.5e-3 g of lead.
  drafts:
    - The sample held <2.5|25> mg of lead.
    - Light travels at about <300|30> million m/s.
- on: "Plan      Seats   Price\nStarter   5       $19\nGrowth    25      $79\nScale     100     $249"
  drafts:
    - The Growth plan has <25|100> seats.
    - Scale costs <$249|$79>.
- on: "NAME=web-1 CPU=73% MEM=41%\nNAME=web-2 CPU=18% MEM=66%"
  drafts:
    - web-2 is using <18|73>% CPU.
    - CPU on web-1 is at <73|41>%.
- on: Voters backed the measure by 5,412 votes to 3,980, on a turnout of 61.5%.
  drafts:
    - The measure won by <1,432|1,342> votes.
    - Turnout was <over 60%|under 60%>.
    - Turnout was <roughly 62%|roughly 72%>.
