# Both hooks look at the whole project, because pre-commit would not hand them the name of a deleted file.
- id: ard-check
  name: ard-check
  description: Check every ARD manifest, site, card and skill, and every Agentfile.
  language: node
  entry: ard-check check
  pass_filenames: false
  always_run: true
- id: ard-check-init
  name: ard-check init
  description: Fail until a site's manifest and skill index match its folder, which `args` names.
  language: node
  entry: ard-check init --check
  args: [public]
  pass_filenames: false
  always_run: true
