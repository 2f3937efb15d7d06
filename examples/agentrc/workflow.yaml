apiVersion: agentrc.workflow/v0.1
kind: AgentWorkflow
metadata:
  name: weekly-digest
spec:
  startAt: Count
  states:
    Count:
      type: Task
      agent: registry.example.com/team/note-counter:1.0.0
      resultPath: $.notes
      next: Send
    Send:
      type: Task
      agent: registry.example.com/team/mailer:2.3.0
      end: true
