select
    {{ number_setting('max_missed') }} as max_missed,
    {{ number_setting('max_false_blocks') }} as max_false_blocks,
    {{ number_setting('max_escalated') }} as max_escalated
