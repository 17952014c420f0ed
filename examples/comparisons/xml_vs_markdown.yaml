dataset: {path: guest_requests.csv, expected: desk, category: desk}
prompt:
  system: |-
    ## Task
    Classify each hotel guest's message into one of these categories:
    housekeeping, maintenance, kitchen or reception.
    ## Format
    Reply with the category name only.
  user: "## Message\n{{message}}\nCategory:"
model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0, max_tokens: 8}
evaluators:
  - {function: exact_match, config: {ignore_punctuation: true}}
compare:
  name: XML against Markdown
  hypothesis: XML tags mark the parts of a prompt more clearly than Markdown headings do.
  challenger:
    system: |-
      <task>
      Classify each hotel guest's message into one of these categories:
      housekeeping, maintenance, kitchen or reception.
      </task>
      <format>
      Reply with the category name only.
      </format>
    user: "<message>\n{{message}}\n</message>\nCategory:"
