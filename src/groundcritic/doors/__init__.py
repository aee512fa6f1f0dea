"""What every door does with a report.

A door is a place where drafts are checked on their way out: the proxy, the hook, `guard`, a framework's gate
or a stream.
"""
