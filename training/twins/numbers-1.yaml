# Model-labelled twins for number-mismatch. In a draft, <true|false> marks where the two differ.
# A string is a snippet and anything else a tool's JSON, unless `evidence` gives the items in full.
# Under `missed` are those whose false draft the rule does not yet catch with certainty.
- on: [{warehouse: Rotterdam, pallets: 412}, {warehouse: Gdansk, pallets: 268}, {warehouse: Lyon, pallets: 97}]
  drafts:
    - Gdansk holds <268|412> pallets.
    - There are <97|268> pallets in Lyon.
    - Rotterdam has <412|268> pallets, while Gdansk has <268|412>.
    - The three warehouses hold <777|787> pallets in total.
    - Rotterdam and Lyon together hold <509|680> pallets.
    - Rotterdam holds <144|154> more pallets than Gdansk.
    - On average a warehouse holds <259|295> pallets.
    - Rotterdam and Gdansk hold <412 and 268|268 and 412> pallets respectively.
    - We have stock in <three|four> warehouses.
    - "Pallets: Rotterdam <412|97>, Gdansk 268, Lyon <97|412>."
    - Lyon accounts for about <12|22>% of the pallets.
    - "| Warehouse | Pallets |\n|---|---|\n| Lyon | <97|268> |\n| Gdansk | <268|97> |"
    - "- **Lyon**: <97|412> pallets\n- **Rotterdam**: <412|97> pallets"
- on: {city: Tromso, temp_c: -7, wind_kph: 36, humidity: 81, high_c: -2, low_c: -11}
  drafts:
    - It is <-7|7>°C in Tromso.
    - Tromso is at <minus 7|minus 17> degrees.
    - It is about <19|29>°F in Tromso.
    - The wind is blowing at 36 <km/h|mph>.
    - Winds are around <22|36> mph.
    - The wind speed is <10|36> m/s.
    - Humidity is <81|36>%.
    - Expect a high of <-2|-11>°C and a low of <-11|-2>°C.
    - It is <7|9> degrees below zero.
- on: {invoice: INV-2291, amount_cents: 18450, currency: EUR, due_date: "2026-07-15", issued: "2026-06-15"}
  drafts:
    - Invoice INV-2291 is for <€184.50|€18,450>.
    - You owe <184.50 euros|184.50 dollars>.
    - The invoice is due on <July 15|June 15>.
    - It is due on <15 July 2026|15 July 2025>.
    - Payment is due on <Wednesday|Thursday>, July 15, 2026.
    - The invoice was issued on <6/15/2026|6/16/2026>.
    - It falls due in <July|August>.
    - The invoice is due <30|45> days after it was issued.
- on: Adults pay $18 and children pay $7. Members get 15% off.
  drafts:
    - Adults pay <$18|$7>.
    - Tickets are <$7|$18> for children.
    - Children pay <$7|$18> and adults pay <$18|$7>.
    - Members get <fifteen|fifty> percent off.
    - Adults pay <$11|$12> more than children.
    - An adult and a child pay <$25|$26> in total.
- on: The Alder cabin sleeps six. The Birch cabin sleeps four. Both were built in 2011.
  drafts:
    - The Birch cabin sleeps <four|six>.
    - The Alder cabin sleeps <6|8>.
    - Both cabins were built in <2011|2012>.
    - The Alder cabin has room for <six|four> people.
- on: The company earned $7,842,100 in 2024, up from $6,120,000 in 2023.
  drafts:
    - The company earned <$7.8M|$8.7M> in 2024.
    - In 2023 the company earned <$6.1|$7.8> million.
    - Earnings were nearly <$8|$7> million in 2024.
    - The company earned over <$7|$8> million in 2024.
    - Earnings grew by about <28|38>% from 2023 to 2024.
    - The company earned <$7.84|£7.84> million in 2024.
    - Earnings rose by roughly <$1.7|$2.7> million.
- on: Take 2 tablets every 8 hours, and no more than 6 tablets a day. Each tablet contains 250 mg.
  drafts:
    - Take <two|three> tablets every eight hours.
    - Each tablet contains <0.25 g|2.5 g>.
    - Each tablet contains 250 <mg|ml>.
    - Take 2 tablets every <8|6> hours.
    - Take at most <6|8> tablets a day.
    - Each tablet has 250 <milligrams|mcg>.
- on: {flight: TP1350, departs: "2026-09-08T14:35:00", arrives: "2026-09-08T17:05:00", gate: 22, bags: 2}
  drafts:
    - Flight TP1350 departs at <2:35 pm|2:35 am>.
    - It arrives at <5:05 PM|2:35 PM>.
    - Your flight leaves on <Tuesday|Monday>.
    - The flight departs from gate <22|23>.
    - The flight takes <2 hours 30 minutes|3 hours 30 minutes>.
    - It departs on September <8th|9th> at 14:35.
    - You may check <two|three> bags.
- on: The library is open Monday to Friday from 9:00 to 17:30, and on Saturday from 10:00 to 14:00.
  drafts:
    - On Saturday the library closes at <2 pm|5:30 pm>.
    - The library is open Monday to <Friday|Thursday> from 9 am to 5:30 pm.
    - On Saturdays it opens at <10|9> am.
    - On Wednesday it opens at <9|8> am.
    - Saturday hours are <10am-2pm|10am-4pm>.
- on: {experiment: checkout, control: {visitors: 8120, conversion_rate: 0.041}, variant: {visitors: 8034, conversion_rate: 0.052}}
  drafts:
    - The variant converted at <5.2|4.1>%.
    - The control had <8,120|8,034> visitors.
    - The control's conversion rate was <4.1|41>%.
    - The control's conversion rate was <4.1|0.041>%.
    - The test had <16,154|16,514> visitors in total.
    - The variant beat the control by <1.1|2.1> percentage points.
- on: Standard delivery takes 3-5 business days. Express delivery takes 24 hours and costs £9.99.
  drafts:
    - Standard delivery takes <3 to 5|3 to 7> business days.
    - Standard delivery takes between <three and five|two and five> days.
    - Express delivery takes <one day|two days>.
    - Express costs <£9.99|$9.99>.
    - Express delivery costs about <£10|£12>.
    - Express delivery takes 24 <hours|days>.
    - Express delivery costs less than <£10|£9>.
- on: "| Model | Range (km) | Price |\n|---|---|---|\n| Volta S | 420 | €38,900 |\n| Volta X | 560 | €51,200 |"
  drafts:
    - The Volta X has a range of <560|420> km.
    - The Volta S costs <€38,900|€51,200>.
    - The Volta S goes about <260|420> miles.
    - The Volta X costs <€51.2k|€52.1k>.
- on: "month,signups,churned\n2026-01,1340,41\n2026-02,1525,58\n2026-03,1190,73"
  drafts:
    - February had <1,525|1,340> signups.
    - In March, <73|58> customers churned.
    - Signups totalled <4,055|4,505>.
    - Signups rose from <1,340|1,190> in January to 1,525 in February.
    - Signups fell by <335|355> from February to March.
- on: Le loyer est de 1 180,50 € par mois et la caution de 2 361 €.
  drafts:
    - Le loyer est de <1180,50|1810,50> € par mois.
    - La caution est de <2 361|1 180,50> €.
    - The rent is <€1,180.50|€1,108.50> a month.
- on: Der Zug fährt am 12. Mai um 7:45 Uhr ab, und die Fahrt dauert drei Stunden.
  drafts:
    - Der Zug fährt am <12.|21.> Mai ab.
    - Die Fahrt dauert <3|4> Stunden.
    - Die Fahrt dauert <drei|fünf> Stunden.
    - Der Zug fährt um <7:45|8:45> Uhr ab.
- on: El museo recibió 1.250.000 visitantes y la entrada cuesta doce euros.
  drafts:
    - El museo recibió <1,25|1,52> millones de visitantes.
    - La entrada cuesta <12|15> euros.
- on: 本店の営業時間は午前10時から午後8時までです。送料は550円です。
  drafts:
    - 送料は<550|650>円です。
    - 営業は午後<8|9>時までです。
- on: 该工厂有三百名员工，年产量为12万吨。
  drafts:
    - 该工厂有<300|500>名员工。
    - 年产量为<120000|12000>吨。
- on: Мост имеет длину 1 450 метров и был открыт в 1965 году.
  drafts:
    - Длина моста <1450|1540> метров.
    - Мост был открыт в <1965|1956> году.
- on: يبلغ طول الطريق ٣٢٠ كيلومترا.
  drafts:
    - يبلغ طول الطريق <320|230> كيلومترا.
- on: The scheme paid ₹12,50,000 to 340 farmers.
  drafts:
    - The scheme paid <₹12.5 lakh|₹12.5 crore>.
    - <340|430> farmers were paid.
- on: {host: db-2, disk_used_gb: 412, disk_total_gb: 500, latency_ms: 1250, uptime_seconds: 172800}
  drafts:
    - The disk has <88|98> GB remaining.
    - Latency is <1.25|12.5> seconds.
    - The host has been up for <2|3> days.
    - The disk is about <82|92>% full.
    - It has used <412|500> GB of disk.
    - Latency is 1250 <ms|seconds>.
- on: {issues: [{title: Crash on save, state: open}, {title: Slow search, state: open}, {title: Typo, state: closed}, {title: Dark mode, state: open}]}
  drafts:
    - I found <four|six> issues.
    - There are <3|4> open issues.
    - <Three|Two> of the four issues are open.
    - There is <one closed issue|two closed issues>.
- on: {items: [{name: Mug, qty: 3, price: 8.5}, {name: Teapot, qty: 1, price: 32}], shipping: 4.9, currency: GBP}
  drafts:
    - The mugs cost <£8.50|£32> each.
    - You ordered <three|two> mugs.
    - Shipping is <£4.90|€4.90>.
    - Your total including shipping is <£62.40|£64.20>.
    - The three mugs come to <£25.50|£27.50>.
- on: {appointment: {date: "2026-05-05", time: "09:30", room: 14}}
  now: "2026-05-04T10:00:00Z"
  drafts:
    - Your appointment is <tomorrow|today> at 9:30.
    - Your appointment is on <Tuesday|Friday>.
    - It is at <9:30 am|9:30 pm> in room 14.
    - The appointment is in room <14|41>.
- on: The Basic plan costs $12 per month. The Pro plan costs $30 per month and includes 2 TB of storage.
  drafts:
    - The Pro plan costs <$30|$12> per month.
    - Basic is $12 <a month|a year>.
    - Pro includes 2 <TB|GB> of storage.
    - Pro comes with <2,000|200> GB of storage.
    - The Basic plan costs <$144|$124> a year.
- on: Applicants must be at least 21 years old and have more than 3 years of experience.
  drafts:
    - Applicants must be at least <21|18> years old.
    - You need <more|less> than 3 years of experience.
    - You must be <21|25> or older.
- on: Bake at 180°C for 45 minutes. Use 1½ cups of flour and 200 g of sugar.
  drafts:
    - Bake at <356|180>°F.
    - Bake for <45|54> minutes.
    - Use <1.5|2.5> cups of flour.
    - Use <1 1/2|1 1/4> cups of flour.
    - Add about <7|9> oz of sugar.
- on: {ticker: QRV, price: 142.37, change_pct: -2.4, volume: 3180000, market_cap_usd: 48200000000}
  drafts:
    - QRV fell <2.4|4.2>%.
    - QRV trades at <$142.37|$143.27>.
    - Volume was <3.18 million|31.8 million> shares.
    - Its market cap is $48.2 <billion|million>.
    - The change was <-2.4|+2.4>%.
- on: The trail is 14.5 km long and climbs 820 m. Most walkers need five hours.
  question: Is the trail 20 km long?
  drafts:
    - <No, the trail is 14.5 km long, not 20 km|Yes, the trail is 20 km long>.
    - The trail is about <9|14.5> miles long.
    - It climbs <820|280> metres.
    - It climbs roughly <2,700|820> feet.
    - Most walkers need <300|500> minutes.
- on: {hotel: Casa Luz, price_per_night_eur: 110, rating: 4.6, reviews: 1284}
  question: How much for 3 nights?
  drafts:
    - For the 3 nights you asked about, the total is <€330|€310>.
    - Casa Luz is rated <4.6|4.9> out of 5.
    - It has over <1,200|1,300> reviews.
- evidence:
    - {id: a, tool: weather, args: {city: Oslo}, json: {temp_c: 4}}
    - {id: b, tool: weather, args: {city: Rome}, json: {temp_c: 19}}
  drafts:
    - It is <4|19>°C in Oslo and <19|4>°C in Rome.
    - Rome is <15|13> degrees warmer than Oslo.
- on: {"2022": 310, "2023": 355, "2024": 402}
  drafts:
    - The figure for 2023 was <355|402>.
- on: The treaty was signed on 9 November 1921 and ratified in 1923.
  drafts:
    - The treaty was signed in <1921|1923>.
    - It was signed on November <9|19>, 1921.
    - The treaty was ratified in <1923|1932>.
- on: The office is on the third floor, and two thirds of the staff work remotely.
  drafts:
    - The office is on the <3rd|4th> floor.
    - The office is on the <third|fifth> floor.
    - About <67|76>% of the staff work remotely.
