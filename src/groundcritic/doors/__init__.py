"""What the proxy, the hook, `guard`, the framework gates and streams all do with a report."""
