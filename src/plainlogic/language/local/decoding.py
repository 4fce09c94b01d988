"""Greedy decoding of many requests at once, with each grammar masking its request's logits."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

import llguidance
import llguidance.hf
import numpy as np
import numpy.typing as npt
import torch

from plainlogic.errors import InputError, ModelError
from plainlogic.language.grammar import sequence, to_lark
from plainlogic.language.local.memory import Memory
from plainlogic.language.model import Prompt, Reply, Request

_BATCH = 32
_PROMPTS_KEPT = 4
# A step has a fixed cost, so a small batch has room to check guessed tokens almost free.
_GUESSES_PER_STEP = 40


class _Line:
    """One reply being written."""

    def __init__(self, request: Request, asked: list[int], table: llguidance.LLTokenizer) -> None:
        lark = to_lark(sequence(" ", request.grammar, "\n"))
        self.matcher = llguidance.LLMatcher(table, lark, log_level=0)
        self.table, self.asked, self.limit = table, asked, request.max_tokens
        self.source = table.tokenize_str(f" {request.text}")
        self.written: list[int] = []
        self.read = 0
        self.log_likelihood = self.log_probability = 0.0

    @property
    def done(self) -> bool:
        if self.matcher.is_error():
            raise ModelError(f"The grammar was refused: {self.matcher.get_error().splitlines()[0]}")
        return self.matcher.is_stopped() or len(self.written) >= self.limit

    def guess(self, copies: int) -> list[int]:
        """Likely next tokens: those that the grammar forces, or else more of the source."""
        if forced := self.matcher.compute_ff_tokens():
            return forced
        if self.written and self.written[-1] in self.source:
            start = self.source.index(self.written[-1]) + 1
            copied = self.source[start : start + copies]
            return copied[: self.matcher.validate_tokens(copied)]
        return []

    def extend(self, scores: npt.NDArray[np.float32]) -> int:
        """Write the likeliest token that the grammar allows."""
        bits = np.frombuffer(self.matcher.compute_bitmask(), np.uint8)
        allowed = np.flatnonzero(np.unpackbits(bits, bitorder="little")[: len(scores)])
        token = int(allowed[scores[allowed].argmax()])
        self.log_likelihood += float(scores[token])
        self.log_probability -= float(np.log(np.exp(scores[allowed] - scores[token]).sum()))
        self.matcher.consume_token(token)
        self.written.append(token)
        return token

    def reply(self) -> Reply:
        text = self.table.decode_str(self.written).strip()
        probability = float(np.exp(self.log_probability))
        return Reply(text, self.matcher.is_accepting(), self.log_likelihood, probability)


class Decoder:
    def __init__(self, network: Any, tokenizer: Any) -> None:
        self.network, self.tokenizer = network, tokenizer
        self.table = llguidance.hf.from_tokenizer(tokenizer)
        self._memories: dict[Prompt, Memory] = {}

    @torch.inference_mode()
    def write(self, requests: Sequence[Request]) -> list[Reply]:
        replies: dict[int, Reply] = {}
        # Requests of like length finish together.
        order = sorted(
            range(len(requests)), key=lambda i: (hash(requests[i].prompt), len(requests[i].text))
        )
        for prompt, group in groupby(order, key=lambda i: requests[i].prompt):
            memory, indices = self._memory(prompt), list(group)
            for batch in np.array_split(indices, -(-len(indices) // _BATCH)):
                lines = {int(i): self._line(requests[i], memory) for i in batch}
                memory.clear()
                while active := {i: line for i, line in lines.items() if not line.done}:
                    self._step(active, memory)
                replies |= {i: line.reply() for i, line in lines.items()}
            memory.clear()
        return [replies[i] for i in range(len(requests))]

    def _memory(self, prompt: Prompt) -> Memory:
        memory = self._memories.pop(prompt, None)
        if memory is None:
            tokens = self.tokenizer.encode(prompt.opening(), split_special_tokens=True)
            if len(tokens) >= self.network.config.max_position_embeddings:
                raise InputError(f"The examples are too long for this model: {len(tokens)} tokens.")
            memory = Memory(self.network, tokens)
        self._memories = dict([*self._memories.items(), (prompt, memory)][-_PROMPTS_KEPT:])
        return memory

    def _line(self, request: Request, memory: Memory) -> _Line:
        turn = request.prompt.turn(request.text)
        asked = self.tokenizer.encode(turn, add_special_tokens=False, split_special_tokens=True)
        line = _Line(request, asked, self.table)
        room = self.network.config.max_position_embeddings - memory.length - len(asked)
        line.limit = min(line.limit, room)
        return line

    def _step(self, lines: dict[int, _Line], memory: Memory) -> None:
        """Read each line's unread tokens and guesses, then keep the guesses that were right."""
        tokens: list[int] = []
        positions: list[int] = []
        wanted: list[int] = []
        owners, plans = [], []
        for owner, line in lines.items():
            guesses = line.guess(min(6, _GUESSES_PER_STEP // len(lines)))
            new = (line.asked + line.written)[line.read :] + guesses
            start = memory.length + line.read
            tokens += new
            positions += range(start, start + len(new))
            owners += [owner] * len(new)
            plans.append((line, guesses, len(wanted), len(memory.owners) + len(tokens)))
            wanted += range(len(tokens) - len(guesses) - 1, len(tokens))
        scores = memory.read(tokens, positions, owners, wanted).numpy()
        for line, guesses, row, end in plans:
            right = 0
            while [line.extend(scores[row + right])] == guesses[
                right : right + 1
            ] and not line.done:
                right += 1
            memory.discard(end - len(guesses) + right, end)
            line.read = len(line.asked) + len(line.written) - 1
