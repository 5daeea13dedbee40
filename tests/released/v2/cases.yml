version: 2
labels: scripted
cases:
- id: named-62899c7ac1
  commit: 62899c7ac18ccda087a9ede9dd849eefe6b7aded
  fix: 93ddc4876661802e57f74d4ace421701a83af463
  defects:
  - text: The name goes into the SQL.
    at:
    - shop/orders.py:2
- id: ordinary-643446006a
  commit: 643446006aca73bcab32ad33063d466e57cdf617
  defects: []
