// The page of `check`.

show(embeddedViews());
drawRates(byId("tab-rates"), state.views);
