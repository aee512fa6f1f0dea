"""The built-in rules, one file for each."""

from groundcritic.rules import (
    contradicted_claim,
    empty_draft,
    extra_promise,
    extra_vendor,
    ignored_snippet,
    invalid_json,
    misquote,
    missing_cite,
    missing_fact,
    model_critic,
    no_evidence,
    number_mismatch,
    policy_limit,
    private_evidence,
    schema_violation,
    test_not_green,
    test_not_run,
    tool_failed,
    truncated_output,
    unknown_cite,
    unknown_name,
    unsupported_claim,
)
from groundcritic.rules.rule import Rule

_MODULES = (
    empty_draft,
    no_evidence,
    private_evidence,
    truncated_output,
    invalid_json,
    schema_violation,
    tool_failed,
    test_not_green,
    test_not_run,
    policy_limit,
    number_mismatch,
    unknown_name,
    misquote,
    contradicted_claim,
    unknown_cite,
    missing_cite,
    ignored_snippet,
    missing_fact,
    extra_vendor,
    extra_promise,
    unsupported_claim,
    model_critic,
)
RULES: dict[str, Rule] = {module.RULE.name: module.RULE for module in _MODULES}
"""Where two rules fault the same words, the earlier one's finding is kept."""
