"""Units and currencies by their spellings, and conversion between units."""

from typing import NamedTuple

MONEY, PERCENT, DURATION, TEMPERATURE, COUNT = "money", "percent", "duration", "temperature", "count"


class Unit(NamedTuple):
    name: str
    """For a currency, its code."""
    dimension: str
    factor: float = 1.0
    """Its size in the first unit of its dimension."""
    offset: float = 0.0

    @property
    def currency(self) -> str | None:
        return self.name.removesuffix(" cent") or None if self.dimension == MONEY else None


# Each line: a name, its size and its spellings. "(s)" marks a plural and "_" a space.
# A spelling with a capital, or of one letter, must match in case. One under two units means either.
_TABLE = {
    "length": """
        meter 1 m meter(s) metre(s) metern metro(s) metri mètre(s) м метр метра метров 米 メートル
        kilometer 1e3 km kms kilometer(s) kilometre(s) kilometern kilómetro(s) kilomètre(s) км 公里 千米
        centimeter 1e-2 cm centimeter(s) centimetre(s) zentimeter см 厘米
        millimeter 1e-3 mm millimeter(s) millimetre(s) мм 毫米
        micrometer 1e-6 µm μm micron(s) micrometer(s) micrometre(s)
        nanometer 1e-9 nm nanometer(s) nanometre(s)
        inch 0.0254 inch inches in ″ zoll
        foot 0.3048 ft foot feet ′
        yard 0.9144 yd(s) yard(s)
        mile 1609.344 mi mile(s) meilen
        nautical_mile 1852 nmi nautical_mile(s)
        furlong 201.168 furlong(s)
        fathom 1.8288 fathom(s)
        light_year 9.46073047258e+15 light_year(s) light-year(s)""",
    "mass": """
        kilogram 1 kg(s) kilo(s) kilogram(s) kilogramme(s) kilogramm кг 公斤 千克
        gram 1e-3 g gram(s) gramme(s) gramm gramos г 克
        milligram 1e-6 mg milligram(s) milligramme(s) мг 毫克
        microgram 1e-9 mcg µg μg ug microgram(s)
        metric_ton 1e3 t tonne(s) tonnen metric_ton(s) ton(s) тонн 吨
        short_ton 907.18474 ton(s) short_ton(s)
        pound 0.45359237 lb(s) pound(s)
        ounce 0.028349523125 oz ounce(s)
        stone 6.35029318 stone
        carat 0.0002 carat(s)""",
    "volume": """
        liter 1 l L liter(s) litre(s) litern litro(s) litri л 升
        milliliter 1e-3 ml cc milliliter(s) millilitre(s) мл 毫升
        centiliter 1e-2 cl
        deciliter 0.1 dl
        meter**3 1e3 m³ m3 cubic_meter(s) cubic_metre(s)
        foot**3 28.316846592 cu_ft cubic_feet cubic_foot
        gallon 3.785411784 gal gallon(s)
        imperial_gallon 4.54609 gallon(s)
        quart 0.946352946 qt quart(s)
        pint 0.473176473 pint(s)
        imperial_pint 0.56826125 pint(s)
        cup 0.2365882365 cup(s)
        fluid_ounce 0.0295735295625 fl_oz fl._oz fluid_ounce(s) oz ounce(s)
        tablespoon 0.01478676478125 tbsp tbs tablespoon(s)
        teaspoon 0.00492892159375 tsp teaspoon(s)""",
    "area": """
        meter**2 1 m² m2 sqm sq_m qm square_meter(s) square_metre(s) quadratmeter 平方米
        centimeter**2 1e-4 cm² cm2 square_centimeter(s)
        kilometer**2 1e6 km² km2 sq_km square_kilometer(s) square_kilometre(s)
        foot**2 0.09290304 ft² sqft sq_ft sq._ft square_feet square_foot square-foot
        mile**2 2589988.11034 sq_mi square_mile(s)
        hectare 1e4 ha hectare(s)
        acre 4046.8564224 acre(s)""",
    DURATION: """
        second 1 s sec(s) second(s) sekunden seconde(s) segundo(s) секунд 秒
        millisecond 1e-3 ms msec millis millisecond(s)
        microsecond 1e-6 µs μs microsecond(s)
        nanosecond 1e-9 ns nanosecond(s)
        minute 60 min(s) minute(s) m minuten minuto(s) minuti мин минут минуты 分钟 分間
        hour 3600 h hr(s) hour(s) stunde stunden std heure(s) hora(s) час часа часов 小时 个小时 時間
        business_day 86400 business_day(s) working_day(s) workday(s) werktage werktagen
        calendar_day 86400 calendar_day(s)
        day 86400 d day(s) tag tage tagen
        day 86400 jour(s) día(s) dia(s) giorni dagen день дня дней 天 日間
        week 604800 wk(s) week(s) woche wochen semaine(s) semana(s) settimane weken недели недель 週間
        fortnight 1209600 fortnight(s)
        month 2629800 mo(s) month(s) monat monate monaten mois mes meses mesi maanden месяца месяцев 个月 か月
        year 31557600 yr(s) year(s) jahr jahre jahren ans año(s) anos anni jaar лет 年間
        decade 315576000 decade(s)
        century 3155760000 century centuries""",
    "speed": """
        meter/second 1 m/s mps meter(s)_per_second metre(s)_per_second
        kilometer/hour 0.2777777777777778 km/h kmh kph kmph km/hr km_per_hour км/ч
        kilometer/hour 0.2777777777777778 kilometer(s)_per_hour kilometre(s)_per_hour kilometres_an_hour
        mile/hour 0.44704 mph mile(s)_per_hour miles_an_hour
        knot 0.5144444444444445 kt(s) kn knot(s)""",
    "data": """
        byte 1 byte(s)
        kilobyte 1e3 kb kilobyte(s)
        kibibyte 1024 Ki kib kb kilobyte(s)
        megabyte 1e6 mb megabyte(s)
        mebibyte 1048576 Mi mib mb megabyte(s)
        gigabyte 1e9 gb gigabyte(s) гб
        gibibyte 1073741824 Gi gib gb gigabyte(s)
        terabyte 1e12 tb terabyte(s)
        tebibyte 1099511627776 tib tb terabyte(s)
        petabyte 1e+15 pb petabyte(s)""",
    "bandwidth": """
        bit/second 1 bit/s
        kilobit/second 1e3 kbps kbit/s
        megabit/second 1e6 mbps mbit/s Mb/s
        gigabit/second 1e9 gbps gbit/s Gb/s
        megabyte/second 8e6 MB/s
        gigabyte/second 8e9 GB/s""",
    "energy": """
        joule 1 J joule(s)
        kilojoule 1e3 kj kilojoule(s)
        kilocalorie 4184 kcal cal calorie(s) kilocalorie(s)
        watt_hour 3600 wh watt-hour(s) watt_hour(s)
        kilowatt_hour 3.6e6 kwh kilowatt-hour(s) kilowatt_hour(s)
        megawatt_hour 3.6e9 mwh megawatt-hour(s) megawatt_hour(s)
        gigawatt_hour 3.6e12 gwh gigawatt-hour(s) gigawatt_hour(s)
        Btu 1055.056 btu(s)""",
    "power": """
        watt 1 W watt(s)
        kilowatt 1e3 kw kilowatt(s)
        megawatt 1e6 mw megawatt(s)
        gigawatt 1e9 gw gigawatt(s)
        horsepower 745.699871582 hp bhp horsepower""",
    "pressure": """
        pascal 1 Pa pascal(s)
        hectopascal 100 hpa mbar millibar(s) hectopascal(s)
        kilopascal 1e3 kpa kilopascal(s)
        megapascal 1e6 mpa megapascal(s)
        bar 1e5 bar
        psi 6894.75729317 psi
        atmosphere 101325 atm
        mmHg 133.322387415 mmhg mm_hg
        inHg 3386.389 inhg""",
    "frequency": """
        hertz 1 hz hertz
        kilohertz 1e3 khz
        megahertz 1e6 mhz megahertz
        gigahertz 1e9 ghz gigahertz""",
    "voltage": "volt 1 V volt(s)\nmillivolt 1e-3 mv millivolt(s)\nkilovolt 1e3 kv kilovolt(s)",
    "current": "ampere 1 amp(s) ampere(s)\nmilliampere 1e-3 mA milliamp(s)",
    "charge": "ampere_hour 1 Ah\nmilliampere_hour 1e-3 mah",
    "pixels": "pixel 1 px pixel(s)\nmegapixel 1e6 mp megapixel(s)",
    PERCENT: """
        percent 1 % percent per_cent pct prozent pour_cent por_ciento por_cento per_cento procent
        percent 1 процент процента процентов パーセント percentage_point(s) pp
        permille 0.1 ‰
        basis_point 0.01 bp bps basis_point(s)""",
    COUNT: "million 1e6 m",
    MONEY: """
        $ 1 $ dollar(s) buck(s) dólares долларов ドル
        USD 1 usd us$ us_dollar(s) u.s._dollar(s) 美元
        CAD 1 cad c$ ca$ canadian_dollar(s)
        AUD 1 aud a$ au$ australian_dollar(s)
        NZD 1 nzd nz$
        SGD 1 sgd s$
        HKD 1 hkd hk$
        MXN 1 mxn mx$ peso(s)
        BRL 1 brl r$ reais
        EUR 1 € eur euro(s) евро 欧元 ユーロ
        GBP 1 £ gbp pound(s) pound(s)_sterling british_pound(s) quid pfund
        ¥ 1 ¥
        JPY 1 jpy yen 円 日元
        CNY 1 cny rmb yuan 元
        INR 1 ₹ inr Rs Rs. rupee(s)
        CHF 1 chf franc(s) swiss_franc(s) franken
        RUB 1 ₽ RUB ruble(s) rouble(s) руб рубль рубля рублей
        KRW 1 ₩ krw 원
        kr 1 kr kronor kroner krona krone kronen
        SEK 1 sek
        NOK 1 nok
        DKK 1 dkk
        PLN 1 pln zł zloty(s)
        CZK 1 czk kč
        HUF 1 huf forint(s)
        TRY 1 ₺ TRY lira
        ILS 1 ₪ ILS shekel(s)
        UAH 1 ₴ uah грн
        NGN 1 ₦ ngn naira
        ZAR 1 zar rand
        THB 1 ฿ thb baht
        VND 1 ₫ vnd
        AED 1 aed dirham(s) درهم
        SAR 1 SAR riyal(s) ريال
        BTC 1 ₿ btc""",
}
CELSIUS = Unit("degC", TEMPERATURE, 1.0)
FAHRENHEIT = Unit("degF", TEMPERATURE, 5 / 9, -160 / 9)
DEGREE = Unit("degree", TEMPERATURE, 1.0)
"""Of no stated scale: it agrees with any temperature or angle of the same number."""
CENT = Unit(" cent", MONEY, 0.01)
"""A hundredth of any currency."""
_SPECIAL = {
    CELSIUS: "°c °_c ℃ C celsius centigrade degree(s)_celsius degree(s)_centigrade degree(s)_c deg_c"
    " °_celsius grad_celsius",
    FAHRENHEIT: "°f °_f ℉ F fahrenheit degree(s)_fahrenheit degree(s)_f deg_f °_fahrenheit",
    Unit("kelvin", TEMPERATURE, 1.0, -273.15): "kelvin(s)",
    DEGREE: "° degree(s) deg grad degrés grados gradi градуса градусов 度",
    CENT: "¢ cent(s)",
    Unit("GBP cent", MONEY, 0.01): "pence",
}
_SHARED_SIGNS = {
    "$": {"USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN"},
    "¥": {"JPY", "CNY"},
    "kr": {"SEK", "NOK", "DKK"},
}


def _spellings() -> dict[str, tuple[Unit, ...]]:
    entries = [(unit, spellings.split()) for unit, spellings in _SPECIAL.items()]
    for dimension, lines in _TABLE.items():
        for name, size, *spellings in map(str.split, lines.strip().splitlines()):
            entries.append((Unit(name, dimension, float(size)), spellings))
    table: dict[str, tuple[Unit, ...]] = {}
    for unit, spellings in entries:
        for spelling in spellings:
            for form in {spelling.replace("(s)", ""), spelling.replace("(s)", "s")}:
                form = form.replace("_", " ")
                table[form] = (*table.get(form, ()), unit)
    return table


SPELLINGS = _spellings()


def unit_named(spelling: str) -> tuple[Unit, ...]:
    """What a spelling may mean; empty if it is no unit."""
    return SPELLINGS.get(spelling) or (SPELLINGS.get(spelling.lower(), ()) if len(spelling) > 1 else ())


def same_currency(first: str | None, second: str | None) -> bool:
    """Whether two codes or signs can name one currency. None stands for any."""
    if first is None or second is None or first == second:
        return True
    return first in _SHARED_SIGNS.get(second, ()) or second in _SHARED_SIGNS.get(first, ())


def convert(value: float, source: Unit, target: Unit) -> float | None:
    """`value` in the unit `target`. None across dimensions or currencies: we know no exchange rate."""
    if source.dimension != target.dimension or not same_currency(source.currency, target.currency):
        return None
    if {source.name, target.name} == {"business_day", "calendar_day"}:
        return None
    if source == target or DEGREE in (source, target):
        return value
    base = value * source.factor + source.offset
    return (base - target.offset) / target.factor
