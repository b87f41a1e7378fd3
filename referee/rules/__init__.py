"""The rule language, and the shipped rulesets. docs/rules.md describes both."""
