"""The evaluator, the compiler, stacks, and the comparing of rule sets."""
