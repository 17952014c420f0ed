dataset: {path: word_problems.csv, expected: answer}
prompt:
  system: Solve the problem.
  user: "{{problem}} Reply with only the number."
model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0, max_tokens: 160}
evaluators:
  - {function: numeric_match}
compare:
  name: Step by step against concise
  hypothesis: Working before answering gets more two-step problems right.
  challenger:
    user: '{{problem}} Work it out in two short steps, then end with "Answer:" and the number.'
