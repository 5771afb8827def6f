# Runs one of Kafka's own tools. Try: ./kafka-exec.ps1 "kafka-topics --list"
$self = Get-Item -LiteralPath $PSCommandPath -Force
while ($self.LinkType -eq 'SymbolicLink') {
  $self = Get-Item -LiteralPath ([IO.Path]::Combine($self.DirectoryName, @($self.Target)[0])) -Force
}
. "$($self.DirectoryName)/tooling/launcher/launch.ps1"
Start-Program tools workshop-distribution workshop.distribution.KafkaExec $args $MyInvocation.ExpectingInput $input
