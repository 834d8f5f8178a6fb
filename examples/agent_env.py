"""An environment for evaluating agents: `python examples/agent_env.py [SEED]`.

The agent stacks rounds of its own choice, and then names the secret. docs/agents.md has the rules.
"""

import random
import sys

import rulelang

CARDS, STEPS = 4, 20


class Environment:
    _steps_left = 0

    def reset(self, secret: rulelang.RuleSet) -> str:
        """Starts an episode, and gives the agent's instructions."""
        self._secret, self._steps_left = secret, STEPS
        return (
            f"A secret ranks playing cards. Find it in {STEPS} steps. Rules in it: {len(secret)}.\n"
            f"Say 'stack' and {CARDS} cards, such as KH QD 7S 7C, to see them from best to worst.\n"
            f"Say 'guess' and the rules, one a line, in this grammar:\n{rulelang.GRAMMAR}"
        )

    def step(self, action: str) -> tuple[str, float, bool]:
        """What the agent is told, its reward, and whether the episode is over."""
        if not self._steps_left:
            raise RuntimeError("No episode is under way. Call reset first.")
        try:
            told = self._answer(action)
        except rulelang.RuleLangError as error:
            told = f"refused: {error}"
        # A refusal costs a step too, so that every episode ends.
        self._steps_left = 0 if told == "correct" else self._steps_left - 1
        return told, float(told == "correct"), not self._steps_left

    def _answer(self, action: str) -> str:
        match action.split(maxsplit=1):
            case ["stack", text]:
                if len(cards := rulelang.parse_cards(text)) != CARDS:
                    return f"refused: A round has {CARDS} cards, not {len(cards)}."
                return str(rulelang.compile(self._secret)(cards))
            case ["guess", text]:
                guess = rulelang.parse(text, strict=True)
                # At four cards this is a proof, not a sample.
                same = rulelang.compare(guess, self._secret, players=CARDS).same
                return "correct" if same else "wrong"
        return "refused: Say 'stack' and some cards, or 'guess' and the rules."


def split(
    train: int, test: int, *, difficulty: int, seed: int
) -> tuple[list[rulelang.RuleSet], list[rulelang.RuleSet]]:
    """Secrets to train on and secrets to test on. No two of them rank alike."""
    secrets = rulelang.generate_many(train + test, difficulty=difficulty, seed=seed, players=CARDS)
    # The generator gives its likeliest ideas first, so a plain cut would make the test set odder.
    random.Random(seed).shuffle(secrets)
    return secrets[:train], secrets[train:]


def main(seed: int) -> None:
    """The agent here is the solver, which stacks telling rounds until one candidate is left."""
    env = Environment()
    _, test = split(20, 3, difficulty=1, seed=seed)
    for secret in test:
        env.reset(secret)
        stacks: list[str] = []
        action, done = "stack KH QD 7S 2C", False
        while not done:
            told, reward, done = env.step(action)
            if action.startswith("stack"):
                stacks.append(told)
                found = rulelang.solve(stacks, difficulty=len(secret))
                cards = " ".join(map(str, found.next_round or ()))
                action = f"stack {cards}" if cards else f"guess {found.best}"
        print(f"Reward {reward:g} after {len(stacks)} stacks: {secret}")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1)
