models:
  - name: policy_alarms
    description: >-
      One row per policy in force and alarm that makes `shieldmart status` exit 1. It is a view, because the alarm
      `stale` depends on today's date.
    config: {meta: {grain: [policy_key, alarm]}}
    columns:
      - name: policy_key
        data_type: bigint
        description: '{{ doc("policy_key") }}'
      - name: scope
        data_type: string
        description: '{{ doc("scope") }}'
      - name: subject
        data_type: string
        description: '{{ doc("subject") }}'
      - name: alarm
        data_type: string
        description: >-
          `over`, `other_model`, `unanswered`, `left_out`, `too_few_labels`, `stale`, `no_times` or `no_scores`.
          docs/policies.md explains each.
