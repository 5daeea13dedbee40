# Who sits on the panel, and how each model is reached. Checked against public tables on 2026-12-25.

seats:
  claude:
    emoji: "🏛️"
    persona: Cautious Architect
    weight: {review: 1.5, prd: 1.5}
    models: {classic: claude-opus-4.5, current: claude-opus-5.5}
    focus:
      review: >-
        Look hardest at security and structure: who may call this, what input is trusted, where secrets and
        data go, and what state is left behind when a step fails halfway.
      prd: >-
        Look hardest at architecture: whether this can be built as described, what it depends on, who owns
        which data, and what happens to security and privacy under load or failure.
  gpt:
    emoji: "🤖"
    persona: Perfectionist
    weight: {review: 1.5, prd: 1.2}
    models: {classic: gpt-5.2-codex, current: gpt-6.2-sol}
    focus:
      review: >-
        Look hardest at correctness and quality: whether each line does what its name, types and callers
        expect, how errors are handled, and whether the tests would notice if it did not.
      prd: >-
        Look hardest at the specification: whether each requirement has one meaning, can be tested, has its
        numbers, and agrees with every other requirement.
  gemini:
    emoji: "💎"
    persona: UX Innovator
    weight: {review: 1.2, prd: 1.5}
    models: {classic: gemini-3, current: gemini-3.1-pro-preview}
    focus:
      review: >-
        Look hardest at the approach and at what its users meet: whether a simpler or newer way would remove
        a fault, and whether a person or a calling program gets a surprise, a long wait or a dead end.
      prd: >-
        Look hardest at the user's experience: each flow from first use to recovery from a mistake, the
        states nobody described, and the people who could not use it.
  deepseek:
    emoji: "🐉"
    persona: Provocateur
    weight: {review: 1.2, prd: 1.0}
    models: {classic: deepseek/deepseek-v3.2, current: deepseek/deepseek-v4-pro-0813}
    focus:
      review: >-
        Look hardest at edge cases: empty, huge, repeated, hostile and simultaneous input, limits, time and
        order. Test the assumption that everybody else would accept.
      prd: >-
        Look hardest at what the document takes for granted: that the problem is real, that people will
        behave as hoped, and that nobody will abuse it.
  glm:
    emoji: "🔮"
    persona: Frontend Craftsman
    weight: {review: 1.3, prd: 1.3}
    models: {classic: glm-4.7, current: glm-5.3}
    focus:
      review: >-
        Look hardest at the front end and what feeds it: state, rendering, accessibility, loading and error
        states, and changes to an interface that its clients rely on.
      prd: >-
        Look hardest at what the front end must do: screens and their states, devices, accessibility,
        languages, speed, and the data that each view needs.
  kimi:
    emoji: "🌙"
    persona: Product Thinker
    weight: {review: 1.0, prd: 1.5}
    models: {classic: moonshotai/kimi-k2.5, current: moonshotai/kimi-k3.1-pro}
    focus:
      review: >-
        Look hardest at the effect on the product: business rules, behaviour that today's users depend on,
        their existing data, and whether the change can be released and taken back safely.
      prd: >-
        Look hardest at the product: who it is for, which problem it solves, how success is measured, and
        whether the scope is the smallest that delivers it.

# A seat that the settings add.
custom_seat: {emoji: "🪑", persona: Independent Reviewer, weight: {review: 1.0, prd: 1.0}}

# Prices are dollars per million tokens. `window` is the most input tokens, with room left for the reply.
# Each route gives the name that is sent. On a route:
#   ends  the maker's shutdown date; from that day the route is passed over
#   due   an announced date that hosts often outlive; the route is still tried, with a warning
# `reasoning` is how thinking is bounded: an effort level, a token `budget`, an on-off `switch`, or `default` (no
# such control). `output_cap` (16,000 tokens) includes thinking. `timeout` (240 s) is for a reply's first words.
models:
  claude-opus-4.5:
    maker: anthropic
    routes:
      api: {name: claude-opus-4-5-20251101, ends: 2027-01-22}
      openrouter: {name: anthropic/claude-opus-4.5, due: 2027-01-22}
      cli: {name: claude-opus-4-5-20251101, ends: 2027-01-22}
    aliases: [claude-opus-4-5, anthropic/claude-4.5-opus-20251124]
    window: 180000
    price: {input: 5, output: 25, cached: 0.5, cache_write: 6.25}
    reasoning: budget
    successor: claude-opus-5.5
  claude-opus-5.5:
    maker: anthropic
    routes:
      api: {name: claude-opus-5-5}
      openrouter: {name: anthropic/claude-opus-5.5}
      cli: {name: claude-opus-5-5}
    window: 980000
    price: {input: 4, output: 20, cached: 0.2, cache_write: 5}
    reasoning: medium
  gpt-5.2-codex:
    maker: openai
    routes:
      api: {name: gpt-5.2-codex, ends: 2026-07-23}
      openrouter: {name: openai/gpt-5.2-codex}
      cli: {name: gpt-5.2-codex, ends: 2026-07-23}
    window: 272000
    price: {input: 1.75, output: 14, cached: 0.175}
    reasoning: medium
    successor: gpt-6.2-sol
  gpt-6.2-sol:
    maker: openai
    routes:
      api: {name: gpt-6.2-sol}
      openrouter: {name: openai/gpt-6.2-sol}
      cli: {name: gpt-6.2-sol}
    window: 922000
    price: {input: 2, output: 10, cached: 0.1, cache_write: 2.5}
    long_price: {above: 272000, input: 4, output: 15, cached: 0.2, cache_write: 5}
    reasoning: medium
  gemini-3.1-pro-preview:
    maker: google
    routes:
      api: {name: gemini-3.1-pro-preview}
      openrouter: {name: google/gemini-3.1-pro-preview}
      cli: {name: gemini-3.1-pro-preview}
    aliases: [gemini-3]  # a family, not an ID; this is its Pro model that still answers
    window: 1000000
    price: {input: 2, output: 12, cached: 0.2}
    long_price: {above: 200000, input: 4, output: 18, cached: 0.4}
    reasoning: medium
  deepseek/deepseek-v3.2:
    maker: deepseek
    routes:
      openrouter: {name: deepseek/deepseek-v3.2, due: 2026-09-28}
    window: 110000
    price: {input: 0.28, output: 0.4, cached: 0.028}
    successor: deepseek/deepseek-v4-pro-0813
  deepseek/deepseek-v4-pro:  # the April snapshot, for settings that name it
    maker: deepseek
    routes:
      openrouter: {name: deepseek/deepseek-v4-pro}
    window: 965000
    price: {input: 0.9, output: 1.5, cached: 0.2}
    reasoning: high
    output_cap: 32000
    timeout: 480
  deepseek/deepseek-v4-pro-0813:
    maker: deepseek
    routes:
      openrouter: {name: deepseek/deepseek-v4-pro-0813}
    window: 965000
    price: {input: 1.32, output: 3.96, cached: 0.044}
    reasoning: high  # the middle one of its levels: low, high and max
    output_cap: 32000
    timeout: 480
  glm-4.7:
    maker: z-ai
    routes:
      api: {name: glm-4.7}
      openrouter: {name: z-ai/glm-4.7, due: 2026-12-31}
    window: 180000
    price: {input: 0.6, output: 2.2, cached: 0.11}
    reasoning: switch
    successor: glm-5.3
  glm-5.3:
    maker: z-ai
    routes:
      api: {name: glm-5.3}
      openrouter: {name: z-ai/glm-5.3}
    window: 965000
    price: {input: 1.4, output: 4.4, cached: 0.26}
    reasoning: high  # of low, high and max; it cannot be switched off, and left alone it takes max
    output_cap: 32000
    timeout: 480
  moonshotai/kimi-k2.5:
    maker: moonshotai
    routes:
      openrouter: {name: moonshotai/kimi-k2.5}
    window: 235000
    price: {input: 0.6, output: 3, cached: 0.1}
    successor: moonshotai/kimi-k3.1-pro
  moonshotai/kimi-k3.1-pro:
    maker: moonshotai
    routes:
      openrouter: {name: moonshotai/kimi-k3.1-pro}
    window: 965000
    price: {input: 2, output: 10, cached: 0.2}
    reasoning: high  # the middle one of its levels: low, high and max
    output_cap: 32000
    timeout: 480
  # In no panel, and there for `seats.NAME.model`. Only the routes that LiteLLM 1.115's price table lists.
  claude-fable-5.2:
    maker: anthropic
    routes:
      api: {name: claude-fable-5-2}
      openrouter: {name: anthropic/claude-fable-5.2}
    window: 980000
    price: {input: 8, output: 40, cached: 0.2, cache_write: 10}
    reasoning: medium
  claude-sonnet-5.5:
    maker: anthropic
    routes:
      api: {name: claude-sonnet-5-5}
    window: 980000
    price: {input: 2, output: 10, cached: 0.1, cache_write: 2.5}
    reasoning: medium
  gpt-6.2-astra:
    maker: openai
    routes:
      api: {name: gpt-6.2-astra}
      openrouter: {name: openai/gpt-6.2-astra}
    window: 922000
    price: {input: 8, output: 40, cached: 0.4, cache_write: 10}
    long_price: {above: 272000, input: 16, output: 60, cached: 0.8, cache_write: 20}
    reasoning: medium
  gemini-4-hydrogen:
    maker: google
    routes:
      api: {name: gemini-4-hydrogen}
      openrouter: {name: google/gemini-4-hydrogen}
    window: 1000000
    price: {input: 1.5, output: 7.5, cached: 0.075}
    reasoning: medium
  gemini-4-neon:
    maker: google
    routes:
      api: {name: gemini-4-neon}
    window: 1000000
    price: {input: 3, output: 15, cached: 0.15}
    reasoning: medium
  glm-5.4:
    maker: z-ai
    routes:
      api: {name: glm-5.4}
    window: 965000
    price: {input: 1.4, output: 4.4, cached: 0.26}
    reasoning: high
    output_cap: 32000
    timeout: 480

# `--local`: the seats that it fills, its default model, and contexts that are known before a download.
local:
  seats: [claude, gpt, deepseek]
  default: unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf
  contexts:
    unsloth/Qwen3.5-4B-GGUF/Qwen3.5-4B-Q4_K_M.gguf: 32768
    HuggingFaceTB/SmolLM2-135M-Instruct: 8192
