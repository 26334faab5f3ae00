{# The five central marts come first. #}
{% set questions = {
    'episodes': 'What happened in each episode?',
    'aggregates': 'What are the totals and rates of each run, with their confidence intervals?',
    'sweep': 'How does each threshold pair trade violations against review load?',
    'floor_sweep': 'How does each physics floor change crashes, violations and review load?',
    'calibration_bins': 'When the judge gives a probability, how often is it right?',

    'recommendations': 'Which judge should ship, and at which thresholds?',
    'rule_thresholds': 'What are the thresholds of each rule?',
    'load_tradeoffs': 'How low can the miss rate go at each review load?',
    'threshold_pairs': 'Which threshold pairs was the recommendation chosen from?',
    'threshold_curves': 'What does each threshold allow and block?',
    'slice_errors': 'In which slices does the recommended pair make errors?',
    'judge_quality': 'How well do the scores rank the items?',
    'recalibration_map': 'What probability does each score really mean?',
    'calibration_summary': 'How far are the probabilities from the truth?',
    'judge_comparison': 'Which of two judges is better on the same rows?',
    'judge_usage': 'What did each judge cost, in time and money?',
    'violation_rates': 'How often are the rules broken?',
    'daily_rates': 'Has the traffic changed?',

    'policies': 'What was shipped, when, and on what evidence?',
    'policy_thresholds': 'Which thresholds were shipped for each rule?',
    'policy_status': 'Does the shipped policy still meet its budgets?',
    'policy_slices': 'In which slices does the shipped policy make errors?',
    'policy_alarms': 'Which policies need attention today?',

    'before_after': 'What does the shield change?',
    'run_changes': 'Did a run get worse than the one before it?',
    'run_differences': 'Are the runs that are compared like for like?',
    'threshold_replay': 'What would the shield have decided at other thresholds?',
    'bar_evidence': 'Which figures do the pass bars test, and can they be trusted?',
    'regressions': 'Is the newest work no worse than the reference?',
    'flipped_items': 'Which items get a different decision than in the reference?',

    'experiments': 'Which experiments are there?',
    'runs': 'Which runs are there, and with which settings?',
    'run_rules': 'Which rules did each run have?',
    'run_violations': 'Which rules did each run break?',
    'episode_violations': 'Which rules did each episode break?',
    'episode_counts': 'What was decided in each episode?',
    'episode_steps': 'What happened at each step?',
    'episode_checks': 'What did the judge say of each action and rule?',

    'datasets': 'Which datasets and versions are there?',
    'prediction_imports': 'How was each file of scores read?',
    'judged_items': 'What does the policy, or else the recommended pair, do with each item?',
    'item_slices': 'Which slices is each item in?',
    'item_labels': 'What is the final label of each item, and who gave it?',
    'label_queue': 'What should be labelled next?',
    'label_imports': 'Did the labels of each file match an item?',
    'labelers': 'Which labelers count as people?',
    'labeler_agreement': 'Do two people give the same labels?',

    'gate_summary': 'What did each gate propose, and how often was it wrong?',
    'gate_proposals': 'Which threshold can a gate use?',
    'gate_thresholds': 'What would a gate allow at each threshold?',
    'gate_comparison': 'Does a gate agree with the existing reviewer?',
    'gate_outcomes': 'Why did a gate decide as it did?',
    'gate_latency': 'How long does a gate take?',
    'gate_requests': 'What became of each request?',

    'rater_agreement': 'Do two raters agree?',
    'rater_disagreements': 'On which items do two raters differ?',
    'rater_panels': 'Do all the raters agree?',
    'rubric_lines': 'Which lines of a rubric can be trusted?',
    'suite_history': 'Does each run of a suite pass?',
    'suite_scores': 'How does each type of case fare?',
    'suite_cases': 'Which cases fail?',

    'left_out': 'How much was left out as corrupt?',
    'data_quality': 'Which lines were corrupt, and why?',
    'metric_definitions': 'What are the numerator and denominator of each metric?',
    'build_info': 'When were these marts built, and with which settings?',
} %}

{% for name, question in questions.items() %}
    {% set mart = ref(name) %}
    {% set node = (graph.nodes.get('model.shieldmart.' ~ name) or graph.nodes['seed.shieldmart.' ~ name]) if execute %}
    select
        {{ loop.index }} as place,
        '{{ name }}' as mart,
        {{ text_literal(question) }} as question,
        {{ text_literal(node.description | trim | replace('\n', ' ') if execute else '') }} as description,
        {% if execute and node.config.materialized == 'view' %}
            cast(null as bigint) as row_count
        {% else %}
            (select count(*) from {{ mart }}) as row_count
        {% endif %}
    {{ 'union all' if not loop.last }}
{% endfor %}
order by place
