dataset:
  path: conversations.jsonl
  name: Library help desk
  conversation: turns
  expected: fact

agent:
  python: agent:reply
  files: [answers.md, settings.yaml]
  max_concurrency: 2
  cost_per_call: 0

evaluators:
  - function: contains  # the last reply must state the fact

optimize:
  reflection_model: local/HuggingFaceTB/SmolLM2-1.7B-Instruct
  max_calls: 400
  max_reflections: 8
  worked_examples: false
  brief: The application is a keyword search, and follows no instructions. Change its words or settings.

compare:
  challenger:
    files: {settings.yaml: settings_with_memory.yaml}
