"""The keys and values of a prompt, with room after them for the requests that share it."""

from typing import Any

import torch
from transformers.cache_utils import Cache, DynamicLayer

# Positions added at a time.
_ROOM = 512


class _Layer(DynamicLayer):
    """Writes in place. The standard layer copies everything it holds at each step."""

    def __init__(self) -> None:
        super().__init__()  # type: ignore[no-untyped-call]
        self.used = 0

    def update(
        self, key_states: torch.Tensor, value_states: torch.Tensor, *args: Any, **kwargs: Any
    ) -> tuple[torch.Tensor, torch.Tensor]:
        if not self.is_initialized:
            self.stores = [key_states[:, :, :0], value_states[:, :, :0]]
            self.is_initialized = True
        start, self.used = self.used, self.used + key_states.shape[2]
        if self.used > self.stores[0].shape[2]:
            room = (0, 0, 0, self.used - start + _ROOM)
            self.stores = [torch.nn.functional.pad(s[:, :, :start], room) for s in self.stores]
        keys, values = (store[:, :, : self.used] for store in self.stores)
        keys[:, :, start:], values[:, :, start:] = key_states, value_states
        return keys, values

    def get_seq_length(self) -> int:
        return self.used


class Memory:
    """Many requests laid in one sequence, each of which sees the prompt and itself alone.

    The prompt is read once and stored once, and requests of any length need no padding.
    """

    PROMPT, DISCARDED = -1, -2

    def __init__(self, network: Any, prompt: list[int]) -> None:
        self.network = network
        self.length = len(prompt)
        self.layers = [_Layer() for _ in range(network.config.num_hidden_layers)]
        self.cache = Cache(layers=list(self.layers))
        self.owners = torch.empty(0, dtype=torch.long)
        self.read(prompt, list(range(self.length)), [self.PROMPT] * self.length, [0])

    def read(
        self, tokens: list[int], positions: list[int], owners: list[int], wanted: list[int]
    ) -> torch.Tensor:
        """Append tokens, and return the log probabilities that follow those at ``wanted``."""
        device, new = self.network.device, torch.tensor(owners)
        self.owners = torch.cat([self.owners, new])
        visible = (self.owners == new[:, None]) | (self.owners == self.PROMPT)
        hidden = ~visible.tril(len(self.owners) - len(new))
        mask = torch.zeros(hidden.shape, dtype=self.network.dtype).masked_fill_(hidden, -torch.inf)
        logits: torch.Tensor = self.network(
            input_ids=torch.tensor([tokens], device=device),
            position_ids=torch.tensor([positions], device=device),
            attention_mask=mask[None, None].to(device),
            cache=self.cache,
            logits_to_keep=torch.tensor(wanted, device=device),
        ).logits
        return logits[0].float().log_softmax(dim=-1).cpu()

    def discard(self, start: int, stop: int) -> None:
        self.owners[start:stop] = self.DISCARDED

    def clear(self) -> None:
        """Forget everything but the prompt."""
        self.owners = self.owners[: self.length]
        for layer in self.layers:
            layer.used = self.length
            if layer.stores[0].shape[2] > self.length + 2 * _ROOM:
                layer.stores = [
                    store[:, :, : self.length + _ROOM].clone() for store in layer.stores
                ]
