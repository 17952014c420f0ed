dataset: {path: guest_requests.csv, expected: desk, category: desk}
prompt:
  system: |-
    ## Task
    Choose the desk for a hotel guest's message: housekeeping, maintenance, kitchen or reception.
    ## Format
    Reply with the name of the desk and nothing else.
  user: "## Message\n{{message}}"
model: {name: local/HuggingFaceTB/SmolLM2-1.7B-Instruct, temperature: 0, max_tokens: 8}
evaluators:
  - {function: exact_match, config: {ignore_punctuation: true}}
compare:
  name: XML against Markdown
  hypothesis: XML tags mark the parts of a prompt more clearly than Markdown headings do.
  challenger:
    system: |-
      <task>
      Choose the desk for a hotel guest's message: housekeeping, maintenance, kitchen or reception.
      </task>
      <format>
      Reply with the name of the desk and nothing else.
      </format>
    user: "<message>\n{{message}}\n</message>"
